"""Writes replayed games as PGN: in export format, or in their own layout."""

from collections.abc import Collection
from dataclasses import dataclass

import cython
from cython.cimports.libc.string import memset
from cython.cimports.rokade.buffer import (
    Buffer,
    BufferPtr,
    Flag,
    Object,
    PyErr_SetInterrupt,
    Size,
    Void,
    put_byte,
    put_bytes,
    put_encoded,
    put_number,
    put_string,
    release,
    reserve,
    take_bytes,
)
from cython.cimports.rokade.bytescan import Span, is_ascii, is_letter, trimmed
from cython.cimports.rokade.engine.types import NO_MOVE, Count, Move
from cython.cimports.rokade.notation.san import (
    MAX_MOVE_SIZE,
    put_move_number,
    set_style,
    write_move,
)
from cython.cimports.rokade.reading.findings import LIMIT_GAME_SIZE
from cython.cimports.rokade.reading.records import (
    BROKEN_TOKEN,
    CLOSE_TOKEN,
    COMMENT_TOKEN,
    MOVE_TOKEN,
    NAG_TOKEN,
    OPEN_TOKEN,
    UNCHECKED,
    VALID,
    WANTED,
    Place,
    RecordsPtr,
    ScorePtr,
    TokenPtr,
    end_of_line,
    first_token,
    result_text,
    score_at,
    score_count,
    span_of,
)
from cython.cimports.rokade.reading.scanner import records_in
from cython.cimports.rokade.reading.text import put_text
from cython.cimports.rokade.writing.pgn import ObjectPtr, Pen, PenPtr
from cython.cimports.rokade.writing.tag_pairs import put_tags
from cython.cimports.rokade.writing.wrapping import (
    LINE_WIDTH,
    PagePtr,
    begin_word,
    end_word,
    put_comment,
)

from rokade.notation.languages import LANGUAGES, Language
from rokade.reading.scanner import Batch
from rokade.writing.quoted import translate_quoted

STRIPPABLE = ("comments", "variations", "nags")
ROWS = list(LANGUAGES.values())


@cython.cfunc
@cython.nogil
def translate_comment(pen: PenPtr) -> Void:
    with cython.gil:
        try:
            source, target = ROWS[pen.score.outcome.language], cython.cast(Object, pen.target)
            text: bytes = translate_quoted(take_bytes(cython.address(pen.comment)), source, target)
            put_encoded(cython.address(pen.comment), text)
        except (KeyboardInterrupt, SystemExit):
            PyErr_SetInterrupt()  # as in `put_decoded`


@cython.cfunc
@cython.nogil
def write_comment(pen: PenPtr, token: TokenPtr) -> Void:
    text: Span = span_of(pen.records, token.start, token.end)
    if pen.target or not is_ascii(text):
        pen.comment.size = 0
        put_text(cython.address(pen.comment), pen.records, pen.score, text)
        if pen.target:
            translate_comment(pen)
        text = Span(pen.comment.data, pen.comment.size)
    put_comment(cython.address(pen.page), text)


@cython.cfunc
@cython.nogil
def write_unplayed(pen: PenPtr, start: Place, end: Place, half_moves: Count) -> Void:
    """Keeps text that could not be played in a comment, whatever is being stripped."""
    pen.comment.size = 0
    if half_moves:
        put_move_number(cython.address(pen.comment), half_moves)
        put_byte(cython.address(pen.comment), ord(" "))
    put_text(
        cython.address(pen.comment),
        pen.records,
        pen.score,
        trimmed(span_of(pen.records, start, max(start, end))),
    )
    put_comment(cython.address(pen.page), Span(pen.comment.data, pen.comment.size))


@cython.cfunc
@cython.inline
@cython.nogil
def put_move(pen: PenPtr, move: Move) -> Void:
    size: Size = write_move(
        reserve(cython.address(pen.page.text), MAX_MOVE_SIZE), move, cython.address(pen.style)
    )
    pen.page.text.size += size


@cython.cfunc
@cython.inline
@cython.nogil
def write_played(pen: PenPtr, move: Move, half_moves: Count, needs_number: Flag) -> Void:
    page: PagePtr = cython.address(pen.page)
    if needs_number or not half_moves & 1:
        begin_word(page)
        put_move_number(cython.address(page.text), half_moves)
        end_word(page)
    begin_word(page)
    put_move(pen, move)
    end_word(page)


@cython.cfunc
@cython.nogil
def has_played_move(token: TokenPtr, end: TokenPtr) -> Flag:
    while token < end and token.kind not in (MOVE_TOKEN, BROKEN_TOKEN, OPEN_TOKEN):
        token += 1
    return token < end and token.kind == MOVE_TOKEN and token.move != NO_MOVE


@cython.cfunc
@cython.nogil
def write_variation(pen: PenPtr, opening: TokenPtr, half_moves: Count) -> TokenPtr:
    """Returns the token that closes it."""
    page: PagePtr = cython.address(pen.page)
    if not pen.keeps_variations:
        return end_of_line(opening + 1, pen.end)
    closing: TokenPtr
    if not has_played_move(opening + 1, pen.end):
        closing = end_of_line(opening + 1, pen.end)
        write_unplayed(pen, opening.start, closing.end, 0)
        return closing
    begin_word(page)
    put_byte(cython.address(page.text), ord("("))
    page.is_attached = True
    closing = write_line(pen, opening + 1, half_moves)
    if page.text.size - page.last_space > LINE_WIDTH - 2:
        begin_word(page)
    put_byte(cython.address(page.text), ord(")"))
    end_word(page)
    return closing


@cython.cfunc
@cython.nogil
def write_rest(pen: PenPtr, token: TokenPtr, half_moves: Count) -> TokenPtr:
    """From a fault to the end of its line. Returns the token to go on from."""
    closing: TokenPtr = end_of_line(token, pen.end)
    end: Place = closing.start if closing < pen.end else pen.score.moves_end
    before: Span = trimmed(span_of(pen.records, max(pen.score.start, token.start - 4), token.start))
    is_move: Flag = token.kind == MOVE_TOKEN or (
        before.size > 1
        and before.text[before.size - 1] == ord(".")
        and not is_letter(before.text[before.size - 2])
    )
    write_unplayed(
        pen, token.start, end, half_moves if is_move and pen.score.outcome.has_position else 0
    )
    token += 1
    while token < closing and (token.start < end or token.kind != COMMENT_TOKEN):
        token += 1
    return token


@cython.cfunc
@cython.nogil
def write_line(pen: PenPtr, token: TokenPtr, half_moves: Count) -> TokenPtr:
    """`half_moves` is twice the next move's number, plus one for Black."""
    page: PagePtr = cython.address(pen.page)
    needs_number: Flag = True
    while token < pen.end and token.kind != CLOSE_TOKEN:
        if token.kind == MOVE_TOKEN and token.move:
            write_played(pen, token.move, half_moves, needs_number)
            half_moves += 1
            needs_number = False
        elif token.kind in (MOVE_TOKEN, BROKEN_TOKEN):
            token = write_rest(pen, token, half_moves)
            continue
        elif token.kind == COMMENT_TOKEN and pen.keeps_comments:
            write_comment(pen, token)
            needs_number = True
        elif token.kind == NAG_TOKEN and pen.keeps_nags:
            begin_word(page)
            put_byte(cython.address(page.text), ord("$"))
            put_number(cython.address(page.text), token.number)
            end_word(page)
        elif token.kind == OPEN_TOKEN:
            token = write_variation(pen, token, half_moves - 1)
            needs_number |= pen.keeps_variations
        token += 1
    return token


@cython.cfunc
@cython.nogil
def write_game(pen: PenPtr) -> Void:
    page: PagePtr = cython.address(pen.page)
    out: BufferPtr = cython.address(page.text)
    score: ScorePtr = pen.score
    if score.refusal or score.outcome.validity == UNCHECKED:
        put_text(out, pen.records, score, span_of(pen.records, score.start, score.end))
        if score.refusal != LIMIT_GAME_SIZE:
            put_string(out, "\n\n")
        return
    put_tags(out, pen.records, score)
    put_byte(out, ord("\n"))
    page.line_start, page.is_attached = out.size, True
    write_line(pen, first_token(pen.records, score), score.outcome.first_move)
    begin_word(page)
    put_string(out, result_text(score.outcome.result))
    end_word(page)
    put_string(out, "\n\n")


@cython.cfunc
@cython.nogil
def copy_game(pen: PenPtr, done: Place) -> Void:
    """The text from `done` to the game's end, with the played moves rewritten."""
    out: BufferPtr = cython.address(pen.page.text)
    token: TokenPtr = first_token(pen.records, pen.score)
    while token < pen.end:
        is_move: Flag = token.kind == MOVE_TOKEN and token.move
        if token.start >= done and (is_move or (token.kind == COMMENT_TOKEN and pen.target)):
            put_bytes(out, pen.records.text + done, token.start - done)
            done = token.end
            if is_move:
                put_move(pen, token.move)
            else:
                pen.comment.size = 0
                put_bytes(
                    cython.address(pen.comment), pen.records.text + token.start, done - token.start
                )
                translate_comment(pen)
                put_bytes(out, pen.comment.data, pen.comment.size)
        token += 1
    put_bytes(out, pen.records.text + done, pen.score.end - done)


@cython.cfunc
@cython.nogil
def write_games(pen: PenPtr, keeps_layout: Flag) -> Void:
    """In their own layout, what lies between two games goes with the first."""
    records: RecordsPtr = pen.records
    count: Count = score_count(records)
    index: Count
    for index in range(count):
        pen.score = score_at(records, index)
        pen.end = first_token(records, pen.score) + pen.score.token_count
        if pen.score.verdict == WANTED and keeps_layout:
            copy_game(pen, pen.score.start if index else 0)
            following: Place = pen.score[1].start if index + 1 < count else records.size
            put_bytes(
                cython.address(pen.page.text),
                records.text + pen.score.end,
                following - pen.score.end,
            )
        elif pen.score.verdict == WANTED:
            write_game(pen)


@dataclass(frozen=True)
class PgnWriter:
    target: Language
    notation: str = "san"
    strip: Collection[str] = ()
    comments: bool = False
    keep_layout: bool = False

    def write(self, batch: Batch) -> bytes:
        block = batch.block
        if block.is_overflow or (self.keep_layout and not len(batch)):
            text = bytes(block.text[: block.size])
            return (
                bytes(block.file_bytes(text))
                if self.keep_layout
                else text + b"\n\n" * bool(block.is_last)
            )
        pen = cython.declare(Pen)
        memset(cython.address(pen), 0, cython.sizeof(Pen))
        target = self.target
        set_style(cython.address(pen.style), target, self.notation)
        pen.keeps_comments, pen.keeps_variations, pen.keeps_nags = [
            name not in self.strip for name in STRIPPABLE
        ]
        pen.target = cython.cast(ObjectPtr, target) if self.comments else cython.NULL
        pen.records = records_in(batch)
        keeps_layout: Flag = self.keep_layout
        with cython.nogil:
            reserve(cython.address(pen.page.text), pen.records.size + pen.records.size // 4)
            write_games(cython.address(pen), keeps_layout)
        release(cython.address(pen.comment))
        text = bytes(take_bytes(cython.address(pen.page.text)))
        if keeps_layout:
            return bytes(block.file_bytes(text))
        return text + b"\n\n" if block.is_last and text and not text.endswith(b"\n") else text


def own_texts(batch: Batch, valid: bool) -> bytes:
    """The games that are valid, or those that are not known to be, byte for byte."""
    records: RecordsPtr = records_in(batch)
    block = batch.block
    if block.is_overflow:
        return b"" if valid else bytes(block.text[: block.size]) + b"\n\n" * block.is_last
    out: Buffer = Buffer(cython.NULL, 0, 0)
    index: Count
    for index in range(score_count(records)):
        score: ScorePtr = score_at(records, index)
        if (score.outcome.validity == VALID) == valid:
            put_bytes(cython.address(out), records.text + score.start, score.end - score.start)
            if score.refusal != LIMIT_GAME_SIZE or block.is_last:
                put_string(
                    cython.address(out), "\r\n\r\n" if records.text[score.end] == 13 else "\n\n"
                )
    return bytes(take_bytes(cython.address(out)))
