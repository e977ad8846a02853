"""Writes replayed games as PGN: in export format, or in their own layout."""

from collections.abc import Collection
from dataclasses import dataclass

import cython
from cython.cimports.libc.string import memset
from cython.cimports.rokade.buffer import (
    Buffer,
    BufferPtr,
    Count,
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
from cython.cimports.rokade.engine.played import Move
from cython.cimports.rokade.game.batch import records_in
from cython.cimports.rokade.game.cursor import (
    Cursor,
    CursorPtr,
    main_line,
    next_in_game,
    next_move,
    next_note,
    next_token,
    variation_at,
)
from cython.cimports.rokade.game.findings import LIMIT_GAME_SIZE
from cython.cimports.rokade.game.outcomes import UNCHECKED, VALID, result_text
from cython.cimports.rokade.game.records import RecordsPtr, score_at, score_count, span_of
from cython.cimports.rokade.game.scores import WANTED, ScorePtr
from cython.cimports.rokade.game.text import put_text
from cython.cimports.rokade.game.tokens import (
    BROKEN_TOKEN,
    COMMENT_TOKEN,
    MOVE_TOKEN,
    NAG_TOKEN,
    OPEN_TOKEN,
    Place,
    TokenPtr,
)
from cython.cimports.rokade.notation.san import (
    MAX_MOVE_SIZE,
    put_move_number,
    set_style,
    write_move,
)
from cython.cimports.rokade.pgn.tag_pairs import put_tags
from cython.cimports.rokade.pgn.wrapping import (
    LINE_WIDTH,
    PagePtr,
    begin_word,
    end_word,
    put_comment,
)
from cython.cimports.rokade.pgn.writer import ObjectPtr, Writer, WriterPtr

from rokade.game.batch import Batch
from rokade.notation.languages import LANGUAGE_ROWS, Language
from rokade.pgn.quoted import translate_quoted

STRIPPABLE = ("comments", "variations", "nags")


@cython.cfunc
@cython.nogil
def translate_comment(writer: WriterPtr) -> Void:
    with cython.gil:
        try:
            source, target = (
                LANGUAGE_ROWS[writer.score.outcome.language],
                cython.cast(Object, writer.target),
            )
            text: bytes = translate_quoted(
                take_bytes(cython.address(writer.comment)), source, target
            )
            put_encoded(cython.address(writer.comment), text)
        except (KeyboardInterrupt, SystemExit):
            PyErr_SetInterrupt()  # as in `put_decoded`


@cython.cfunc
@cython.nogil
def write_comment(writer: WriterPtr, token: TokenPtr) -> Void:
    text: Span = span_of(writer.records, token.start, token.end)
    if writer.target or not is_ascii(text):
        writer.comment.size = 0
        put_text(cython.address(writer.comment), writer.records, writer.score, text)
        if writer.target:
            translate_comment(writer)
        text = Span(writer.comment.data, writer.comment.size)
    put_comment(cython.address(writer.page), text)


@cython.cfunc
@cython.nogil
def write_unplayed(writer: WriterPtr, start: Place, end: Place, numbered_ply: Count) -> Void:
    """Keeps text that could not be played in a comment, whatever is being stripped."""
    writer.comment.size = 0
    if numbered_ply:
        put_move_number(cython.address(writer.comment), numbered_ply)
        put_byte(cython.address(writer.comment), ord(" "))
    put_text(
        cython.address(writer.comment),
        writer.records,
        writer.score,
        trimmed(span_of(writer.records, start, max(start, end))),
    )
    put_comment(cython.address(writer.page), Span(writer.comment.data, writer.comment.size))


@cython.cfunc
@cython.inline
@cython.nogil
def put_move(writer: WriterPtr, move: Move) -> Void:
    size: Size = write_move(
        reserve(cython.address(writer.page.text), MAX_MOVE_SIZE), move, cython.address(writer.style)
    )
    writer.page.text.size += size


@cython.cfunc
@cython.inline
@cython.nogil
def write_played(writer: WriterPtr, move: Move, numbered_ply: Count, needs_number: Flag) -> Void:
    page: PagePtr = cython.address(writer.page)
    if needs_number or not numbered_ply & 1:
        begin_word(page)
        put_move_number(cython.address(page.text), numbered_ply)
        end_word(page)
    begin_word(page)
    put_move(writer, move)
    end_word(page)


@cython.cfunc
@cython.nogil
def write_variation(writer: WriterPtr, outer: CursorPtr, numbered_ply: Count) -> Void:
    page: PagePtr = cython.address(writer.page)
    cursor: Cursor = variation_at(outer)
    while next_note(cython.address(cursor)) and cursor.token.kind != OPEN_TOKEN:
        pass
    is_nested: Flag = cursor.token != cython.NULL and cursor.token.kind == OPEN_TOKEN
    if is_nested or not next_move(cython.address(cursor)):
        write_unplayed(writer, outer.token.start, cursor.end.end, 0)
        return
    begin_word(page)
    put_byte(cython.address(page.text), ord("("))
    page.is_attached = True
    write_line(writer, variation_at(outer), numbered_ply, cursor.end.start)
    if page.text.size - page.last_space > LINE_WIDTH - 2:
        begin_word(page)
    put_byte(cython.address(page.text), ord(")"))
    end_word(page)


@cython.cfunc
@cython.nogil
def write_rest(writer: WriterPtr, cursor: CursorPtr, numbered_ply: Count, end: Place) -> Void:
    """From a fault to the end of its line, and the comments that come after the result."""
    token: TokenPtr = cursor.token
    before: Span = trimmed(
        span_of(writer.records, max(writer.score.start, token.start - 4), token.start)
    )
    is_move: Flag = token.kind == MOVE_TOKEN or (
        before.size > 1
        and before.text[before.size - 1] == ord(".")
        and not is_letter(before.text[before.size - 2])
    )
    write_unplayed(
        writer,
        token.start,
        end,
        numbered_ply if is_move and writer.score.outcome.has_position else 0,
    )
    while next_token(cursor):
        if (
            cursor.token.kind == COMMENT_TOKEN
            and cursor.token.start >= end
            and writer.keeps_comments
        ):
            write_comment(writer, cursor.token)


@cython.cfunc
@cython.nogil
def write_line(writer: WriterPtr, cursor: Cursor, numbered_ply: Count, end: Place) -> Void:
    """`numbered_ply` is that of its first move, and `end` is where its text ends."""
    page: PagePtr = cython.address(writer.page)
    needs_number: Flag = True
    while next_token(cython.address(cursor)):
        token: TokenPtr = cursor.token
        if token.kind == MOVE_TOKEN and token.move:
            write_played(writer, token.move, numbered_ply, needs_number)
            numbered_ply += 1
            needs_number = False
        elif token.kind in (MOVE_TOKEN, BROKEN_TOKEN):
            write_rest(writer, cython.address(cursor), numbered_ply, end)
        elif token.kind == COMMENT_TOKEN and writer.keeps_comments:
            write_comment(writer, token)
            needs_number = True
        elif token.kind == NAG_TOKEN and writer.keeps_nags:
            begin_word(page)
            put_byte(cython.address(page.text), ord("$"))
            put_number(cython.address(page.text), token.number)
            end_word(page)
        elif token.kind == OPEN_TOKEN and writer.keeps_variations:
            write_variation(writer, cython.address(cursor), numbered_ply - 1)
            needs_number = True


@cython.cfunc
@cython.nogil
def write_game(writer: WriterPtr) -> Void:
    page: PagePtr = cython.address(writer.page)
    out: BufferPtr = cython.address(page.text)
    score: ScorePtr = writer.score
    if score.refusal or score.outcome.validity == UNCHECKED:
        put_text(out, writer.records, score, span_of(writer.records, score.start, score.end))
        if score.refusal != LIMIT_GAME_SIZE:
            put_string(out, "\n\n")
        return
    put_tags(out, writer.records, score)
    put_byte(out, ord("\n"))
    page.line_start, page.is_attached = out.size, True
    write_line(writer, main_line(writer.records, score), score.outcome.first_move, score.moves_end)
    begin_word(page)
    put_string(out, result_text(score.outcome.result))
    end_word(page)
    put_string(out, "\n\n")


@cython.cfunc
@cython.nogil
def copy_game(writer: WriterPtr, done: Place) -> Void:
    """The text from `done` to the game's end, with the played moves rewritten."""
    out: BufferPtr = cython.address(writer.page.text)
    cursor: Cursor = main_line(writer.records, writer.score)
    while next_in_game(cython.address(cursor)):
        token: TokenPtr = cursor.token
        is_move: Flag = token.kind == MOVE_TOKEN and token.move
        if token.start >= done and (is_move or (token.kind == COMMENT_TOKEN and writer.target)):
            put_bytes(out, writer.records.text + done, token.start - done)
            done = token.end
            if is_move:
                put_move(writer, token.move)
            else:
                writer.comment.size = 0
                put_bytes(
                    cython.address(writer.comment),
                    writer.records.text + token.start,
                    done - token.start,
                )
                translate_comment(writer)
                put_bytes(out, writer.comment.data, writer.comment.size)
    put_bytes(out, writer.records.text + done, writer.score.end - done)


@cython.cfunc
@cython.nogil
def write_games(writer: WriterPtr, keeps_layout: Flag) -> Void:
    """In their own layout, what lies between two games goes with the first."""
    records: RecordsPtr = writer.records
    count: Count = score_count(records)
    index: Count
    for index in range(count):
        writer.score = score_at(records, index)
        if writer.score.verdict == WANTED and keeps_layout:
            copy_game(writer, writer.score.start if index else 0)
            following: Place = writer.score[1].start if index + 1 < count else records.size
            put_bytes(
                cython.address(writer.page.text),
                records.text + writer.score.end,
                following - writer.score.end,
            )
        elif writer.score.verdict == WANTED:
            write_game(writer)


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
        writer = cython.declare(Writer)
        memset(cython.address(writer), 0, cython.sizeof(Writer))
        target = self.target
        set_style(cython.address(writer.style), target, self.notation)
        writer.keeps_comments, writer.keeps_variations, writer.keeps_nags = [
            name not in self.strip for name in STRIPPABLE
        ]
        writer.target = cython.cast(ObjectPtr, target) if self.comments else cython.NULL
        writer.records = records_in(batch)
        keeps_layout: Flag = self.keep_layout
        with cython.nogil:
            reserve(
                cython.address(writer.page.text), writer.records.size + writer.records.size // 4
            )
            write_games(cython.address(writer), keeps_layout)
        release(cython.address(writer.comment))
        text = bytes(take_bytes(cython.address(writer.page.text)))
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
