"""Writes replayed games as PGN: in export format, or in their own layout."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import cython
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.libc.string import memset
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import (
    BufferPtr,
    Count,
    Flag,
    Object,
    PyErr_SetInterrupt,
    Size,
    Void,
)
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.game.model import (
    batch as batches,
    cursor as cursors,
    outcomes,
    records as game_records,
    unplayed_tokens,
)
from cython.cimports.rokade.game.model.cursor import Cursor, CursorPtr
from cython.cimports.rokade.game.model.findings import Cause
from cython.cimports.rokade.game.model.games import GameRecordPtr, Verdict
from cython.cimports.rokade.game.model.outcomes import Validity
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tokens import NumberStyle, Place, TokenKind, TokenPtr
from cython.cimports.rokade.notation import san
from cython.cimports.rokade.notation.san import MAX_MOVE_SIZE
from cython.cimports.rokade.pgn import tag_pairs, wrapping
from cython.cimports.rokade.pgn.wrapping import PagePtr
from cython.cimports.rokade.pgn.writer import ObjectPtr, Writer, WriterPtr

from rokade.game.model.batch import Batch
from rokade.game.model.values import wanted_games
from rokade.notation.languages import LANGUAGE_ROWS, Language, language_coded
from rokade.notation.san import NOTATIONS
from rokade.pgn.cleaning import TagCleaning, tag_cleaning
from rokade.pgn.layout import descriptive_names, in_own_layout
from rokade.pgn.quoted import translate_quoted

STRIPPABLE = ("comments", "variations", "nags", "tags", "numbers", "clocks", "evals")


@cython.cfunc
@cython.nogil
def translate_comment(writer: WriterPtr) -> Void:
    with cython.gil:
        try:
            source, target = (
                LANGUAGE_ROWS[writer.record.outcome.language],
                cast(Object, writer.target),
            )
            text: bytes = translate_quoted(
                buffer.take_bytes(address(writer.comment)), source, target
            )
            buffer.put_encoded(address(writer.comment), text)
        except (KeyboardInterrupt, SystemExit):
            PyErr_SetInterrupt()  # as in `put_decoded`


@cython.cfunc
@cython.nogil
def is_stripped(writer: WriterPtr, rest: Span) -> Flag:
    is_clock: Flag = (
        bytescan.prefix_size(rest, "[%clk")
        or bytescan.prefix_size(rest, "[%emt")
        or bytescan.prefix_size(rest, "[%timestamp")
    )
    is_eval: Flag = bytescan.prefix_size(rest, "[%eval") or bytescan.prefix_size(rest, "[%evp")
    return (is_clock and not writer.keeps_clocks) or (is_eval and not writer.keeps_evals)


@cython.cfunc
@cython.nogil
def copy_comment(writer: WriterPtr, text: Span) -> Span:
    """Leaves out the commands that are stripped."""
    writer.comment.size = 0
    index: Size = 0
    while index < text.size:
        end: Size = index
        if text.text[index] == ord("[") and is_stripped(
            writer, Span(text.text + index, text.size - index)
        ):
            while end < text.size and text.text[end] != ord("]"):
                end += 1
        if index < end < text.size:
            index = end + 1 + (text.text[end + 1] == ord(" "))
        else:
            buffer.put_byte(address(writer.comment), text.text[index])
            index += 1
    return Span(writer.comment.data, writer.comment.size)


@cython.cfunc
@cython.nogil
def write_comment(writer: WriterPtr, token: TokenPtr) -> Flag:
    """False if nothing is left of it."""
    text: Span = game_records.span_of(writer.records, token.start, token.end)
    if writer.translates_comments or not (writer.keeps_clocks and writer.keeps_evals):
        if copy_comment(writer, text).size < text.size:
            text = bytescan.trimmed(Span(writer.comment.data, writer.comment.size))
            if not text.size:
                return False
        if writer.translates_comments:
            translate_comment(writer)
            text = Span(writer.comment.data, writer.comment.size)
    wrapping.put_comment(address(writer.page), text)
    return True


@cython.cfunc
@cython.nogil
def write_unplayed(writer: WriterPtr, cursor: Cursor, end: Place, is_variation: Flag) -> Void:
    """Keeps all after `cursor` in a comment, whatever is being stripped."""
    writer.comment.size = 0
    with cython.gil:
        try:
            unplayed = unplayed_tokens.unplayed_from(writer.records, writer.record, cursor, end)
            buffer.put_encoded(address(writer.comment), unplayed.comment(is_variation).encode())
        except (KeyboardInterrupt, SystemExit):
            PyErr_SetInterrupt()  # as in `put_decoded`
    wrapping.put_comment(address(writer.page), Span(writer.comment.data, writer.comment.size))


@cython.cfunc
@cython.inline
@cython.nogil
def put_move(writer: WriterPtr, token: TokenPtr) -> Void:
    if writer.names:
        with cython.gil:
            buffer.put_encoded(address(writer.page.text), cast(Object, writer.names)[token.start])
        return
    move: Move = token.move
    if move & MoveBits.NULL_MOVE:  # also in UCI, whose 0000 some readers of PGN refuse
        buffer.put_string(address(writer.page.text), "--")
        return
    size: Size = san.write_move(
        buffer.reserve(address(writer.page.text), MAX_MOVE_SIZE), move, address(writer.style)
    )
    writer.page.text.size += size


@cython.cfunc
@cython.inline
@cython.nogil
def write_played(
    writer: WriterPtr, token: TokenPtr, numbered_ply: Count, needs_number: Flag
) -> Void:
    page: PagePtr = address(writer.page)
    if writer.keeps_numbers and needs_number:
        wrapping.begin_word(page)
        san.put_move_number(address(page.text), numbered_ply)
        wrapping.end_word(page)
    wrapping.begin_word(page)
    put_move(writer, token)
    wrapping.end_word(page)


@cython.cfunc
@cython.nogil
def is_about_a_move(nag: Count) -> Flag:
    """1 to 9 are ! and its like. 140 to 145 stand before a move in print, as "better is" does."""
    return 1 <= nag <= 9 or 140 <= nag <= 145


@cython.cfunc
@cython.nogil
def write_nag(writer: WriterPtr, nag: Count, as_comment: Flag) -> Void:
    out: BufferPtr = address(writer.page.text)
    if writer.keeps_nags and (writer.keeps_comments or not as_comment):
        wrapping.begin_word(address(writer.page))
        buffer.put_string(out, "{$" if as_comment else "$")
        buffer.put_number(out, nag)
        buffer.put_bytes(out, b"}", as_comment)
        wrapping.end_word(address(writer.page))


@cython.cfunc
@cython.nogil
def write_nags_ahead(writer: WriterPtr, cursor: Cursor, only_about_a_move: Flag) -> Void:
    """Those between `cursor` and the next move."""
    while cursors.next_note(address(cursor)):
        nag: Count = cursor.token.number
        if cursor.token.kind == TokenKind.NAG and (is_about_a_move(nag) or not only_about_a_move):
            write_nag(writer, nag, False)


@cython.cfunc
@cython.nogil
def is_misnumbered(cursor: Cursor, numbered_ply: Count) -> Flag:
    """Whether the line has numbers, and a played move has a wrong one or lacks one that is due."""
    has_numbers: Flag = False
    has_odd_number: Flag = False
    while cursors.next_token(address(cursor)):
        token: TokenPtr = cursor.token
        has_numbers |= token.kind == TokenKind.MOVE and token.number != 0
        if token.move:
            is_due: Flag = token.number or not numbered_ply & 1
            has_odd_number |= is_due and token.number != numbered_ply // 2
            numbered_ply += 1
    return has_numbers and has_odd_number


@cython.cfunc
@cython.nogil
def write_variation(writer: WriterPtr, outer: CursorPtr, numbered_ply: Count) -> Void:
    page: PagePtr = address(writer.page)
    cursor: Cursor = cursors.variation_at(outer)
    if not cursors.begins_with_move(cursor):
        write_unplayed(writer, cursor, cursor.end.start, True)
        return
    wrapping.begin_word(page)
    buffer.put_byte(address(page.text), ord("("))
    page.is_attached = True
    write_line(writer, cursor, numbered_ply, cursor.end.start, False)
    if page.text.size - page.last_space > page.width - 2:
        wrapping.begin_word(page)
    buffer.put_byte(address(page.text), ord(")"))
    wrapping.end_word(page)


@cython.cfunc
@cython.nogil
def write_leading_notes(writer: WriterPtr, cursor: CursorPtr, has_move: Flag) -> Void:
    """Other programs refuse a NAG here, so it waits for the first move or becomes a comment."""
    while cursors.next_note(cursor):
        token: TokenPtr = cursor.token
        if token.kind == TokenKind.COMMENT and writer.keeps_comments:
            write_comment(writer, token)
        elif token.kind == TokenKind.NAG and not (has_move and is_about_a_move(token.number)):
            write_nag(writer, token.number, True)
        elif token.kind == TokenKind.OPEN and writer.keeps_variations:
            write_variation(writer, cursor, 0)  # it replaces no move, so it was not played


@cython.cfunc
@cython.nogil
def write_notes(writer: WriterPtr, cursor: CursorPtr, numbered_ply: Count) -> Flag:
    """Those of a move, with all NAGs before the variations. True if a number must follow."""
    needs_number: Flag = False
    are_nags_written: Flag = False
    while cursors.next_note(cursor):
        token: TokenPtr = cursor.token
        if token.kind == TokenKind.COMMENT and writer.keeps_comments:
            needs_number |= write_comment(writer, token)
        elif token.kind == TokenKind.NAG and not are_nags_written:
            write_nag(writer, token.number, False)
        elif token.kind == TokenKind.OPEN and writer.keeps_variations:
            if not are_nags_written:
                write_nags_ahead(writer, cursor[0], False)
            write_variation(writer, cursor, numbered_ply)
            needs_number = are_nags_written = True
    return needs_number


@cython.cfunc
@cython.nogil
def write_line(
    writer: WriterPtr, cursor: Cursor, numbered_ply: Count, end: Place, has_own_numbers: Flag
) -> Flag:
    """`numbered_ply` is that of its first move, and its text ends at `end`. False at a fault."""
    start: Cursor = cursor
    first_ply: Count = numbered_ply
    has_move: Flag = cursors.begins_with_move(start)
    write_leading_notes(writer, address(cursor), has_move)
    needs_number: Flag = True
    while cursors.next_token(address(cursor)):
        token: TokenPtr = cursor.token
        if token.kind != TokenKind.MOVE or not token.move:
            write_unplayed(writer, Cursor(NULL, token, cursor.end), end, False)
            return False
        if has_own_numbers and (token.number or numbered_ply > first_ply):
            written_ply: Count = 2 * token.number + (token.numbering == NumberStyle.RESUMES)
            write_played(writer, token, written_ply, token.number != 0)
        else:
            write_played(writer, token, numbered_ply, needs_number or not numbered_ply & 1)
        if numbered_ply == first_ply and has_move:
            write_nags_ahead(writer, start, True)
        needs_number = write_notes(writer, address(cursor), numbered_ply)
        numbered_ply += 1
    return True


@cython.cfunc
@cython.nogil
def has_open_bracket(cursor: Cursor) -> Flag:
    """A result would only become a part of what it opens."""
    while cursors.next_in_game(address(cursor)):
        if cursor.token.kind == TokenKind.BROKEN and cursor.token.number in (
            Cause.UNCLOSED_COMMENT,
            Cause.UNCLOSED_VARIATION,
        ):
            return True
    return False


@cython.cfunc
@cython.nogil
def write_unchecked(writer: WriterPtr) -> Void:
    """As it is written, but with a result, without which other programs drop its moves."""
    out: BufferPtr = address(writer.page.text)
    record: GameRecordPtr = writer.record
    text: Span = game_records.span_of(writer.records, record.start, record.end)
    if (
        record.refusal
        or record.written_result
        or has_open_bracket(cursors.main_line(writer.records, record))
    ):
        bytescan.put_span(out, text)
    else:
        bytescan.put_span(out, bytescan.trimmed(text))
        buffer.put_string(out, "\n" if record.token_count else "\n\n")
        buffer.put_string(out, outcomes.result_text(record.outcome.result))
    if record.refusal != Cause.LIMIT_GAME_SIZE:
        buffer.put_string(out, "\n\n")


@cython.cfunc
@cython.nogil
def write_game(writer: WriterPtr) -> Void:
    page: PagePtr = address(writer.page)
    out: BufferPtr = address(page.text)
    record: GameRecordPtr = writer.record
    if record.refusal or record.outcome.validity == Validity.UNCHECKED:
        write_unchecked(writer)
        return
    if writer.keeps_tags:
        tag_pairs.put_tags(out, writer.records, record)
        buffer.put_byte(out, ord("\n"))
    else:
        tag_pairs.put_start(
            out, writer.records, record, ord(" ") if writer.is_one_line else ord("\n")
        )
    page.line_start, page.is_attached = out.size, True
    cursor: Cursor = cursors.main_line(writer.records, record)
    # A number that is out of step, or missing, shows a repair where a move was lost or doubled.
    has_own_numbers: Flag = not record.outcome.complete and is_misnumbered(
        cursor, record.outcome.first_move
    )
    is_all_written: Flag = write_line(
        writer, cursor, record.outcome.first_move, record.moves_end, has_own_numbers
    )
    if is_all_written and not record.outcome.complete:  # as after a bad FEN without moves
        write_unplayed(writer, Cursor(NULL, cursor.end, cursor.end), record.moves_end, False)
    wrapping.begin_word(page)
    buffer.put_string(out, outcomes.result_text(record.outcome.result))
    wrapping.end_word(page)
    buffer.put_bytes(out, b"\n\n", 1 + (writer.keeps_tags or not writer.is_one_line))


@cython.cfunc
@cython.nogil
def copy_game(writer: WriterPtr, done: Place) -> Void:
    """The text from `done` to the game's end, with the moves rewritten.

    One that was not played only gets other letters, so that the game stays in one language.
    """
    out: BufferPtr = address(writer.page.text)
    cursor: Cursor = cursors.main_line(writer.records, writer.record)
    while cursors.next_in_game(address(cursor)):
        token: TokenPtr = cursor.token
        is_move: Flag = token.kind == TokenKind.MOVE
        is_quoting: Flag = token.kind == TokenKind.COMMENT and writer.translates_comments
        if token.start >= done and (is_move or is_quoting):
            buffer.put_bytes(out, writer.records.text + done, token.start - done)
            done = token.end
            if is_move and token.move:
                put_move(writer, token)
            else:
                writer.comment.size = 0
                buffer.put_bytes(
                    address(writer.comment),
                    writer.records.text + token.start,
                    done - token.start,
                )
                translate_comment(writer)
                buffer.put_bytes(out, writer.comment.data, writer.comment.size)
    buffer.put_bytes(out, writer.records.text + done, writer.record.end - done)


@cython.cfunc
@cython.nogil
def write_games(writer: WriterPtr, keeps_layout: Flag, first: Count, last: Count) -> Void:
    """In their own layout, what lies between two games goes with the first."""
    records: RecordsPtr = writer.records
    count: Count = game_records.game_count(records)
    index: Count
    for index in range(first, last):
        writer.record = game_records.record_at(records, index)
        if writer.record.verdict == Verdict.WANTED and keeps_layout:
            copy_game(writer, writer.record.start if index else 0)
            following: Place = writer.record[1].start if index + 1 < count else records.size
            buffer.put_bytes(
                address(writer.page.text),
                records.text + writer.record.end,
                following - writer.record.end,
            )
        elif writer.record.verdict == Verdict.WANTED:
            write_game(writer)
            buffer.put_bytes(address(writer.ends), address(writer.page.text.size), sizeof(Size))


@dataclass(frozen=True)
class PgnWriter:
    target: Language
    notation: str = "san"
    strip: Collection[str] = ()
    comments: bool = False
    keep_layout: bool = False
    width: int = 80
    cleaning: TagCleaning | None = None
    suffix: str = ""  # of the output, which gets a Word file only if it is named so

    def write(self, batch: Batch, only: Count = -1) -> bytes:
        """All games that are wanted, or `only` the one at that index."""
        block = batch.block
        if self.cleaning:
            self.cleaning.apply(batch, only)
        if self.keep_layout and (block.document or batch.out_of_order()):
            return in_own_layout(batch, self.target, self.notation, self.comments, self.suffix)
        if block.is_overflow or (self.keep_layout and not len(batch)):
            text = bytes(block.text[: block.size])
            return (
                bytes(block.file_bytes(text))
                if self.keep_layout
                else text + b"\n\n" * block.is_last
            )
        if self.keep_layout and block.encoding.spans and only < 0:  # each in its own encoding
            return b"".join([self.write(batch, index) for index in range(len(batch))])
        return self._games(batch, only)[0]

    def write_each(self, batch: Batch) -> list[bytes]:
        """The games that are wanted, one by one."""
        if self.keep_layout:
            return [self.write(batch, index) for index in wanted_games(batch)]
        if self.cleaning:
            self.cleaning.apply(batch)
        text, ends = self._games(batch, -1)
        starts = [0, *memoryview(ends).cast("P")]
        starts[-1] = len(text)
        return [text[start:end] for start, end in pairwise(starts)]

    def _games(self, batch: Batch, only: Count) -> tuple[bytes, bytes]:
        """Returns the text, and where its games end."""
        block = batch.block
        writer = declare(Writer)
        memset(address(writer), 0, sizeof(Writer))
        target = self.target
        san.set_style(address(writer.style), target, self.notation)
        (
            writer.keeps_comments,
            writer.keeps_variations,
            writer.keeps_nags,
            writer.keeps_tags,
            writer.keeps_numbers,
            writer.keeps_clocks,
            writer.keeps_evals,
        ) = [name not in self.strip for name in STRIPPABLE]
        writer.page.width, writer.is_one_line = (
            self.width - 1 if self.width else 1 << 28,
            not self.width,
        )
        writer.target, writer.translates_comments = cast(ObjectPtr, target), self.comments
        names = descriptive_names(batch, only) if self.notation == "descriptive" else None
        writer.names = NULL if names is None else cast(ObjectPtr, names)
        writer.records = batches.records_in(batch)
        keeps_layout: Flag = self.keep_layout
        first: Count = max(only, 0)
        last: Count = len(batch) if only < 0 else only + 1
        with cython.nogil:
            buffer.reserve(address(writer.page.text), writer.records.size * 5 // 4 * (only < 0))
            write_games(address(writer), keeps_layout, first, last)
        buffer.release(address(writer.comment))
        text = bytes(buffer.take_bytes(address(writer.page.text)))
        ends = bytes(buffer.take_bytes(address(writer.ends)))
        if keeps_layout:
            start = batch.span(first)[0] if first else 0
            end = batch.span(last)[0] if last < len(batch) else None
            return bytes(block.file_bytes(text, start, end)), ends
        is_open = block.is_last and text and not text.endswith(b"\n")
        return text + b"\n\n" * bool(is_open), ends


def writer_with(
    to: str = "en",
    notation: str = "san",
    mate_sign: str | None = None,
    strip: Sequence[str] = (),
    comments: bool = False,
    keep_layout: bool = False,
    width: int = 80,
    **cleaning: Any,
) -> PgnWriter:
    stripped = [strip] if isinstance(strip, str) else list(strip)
    for name, values, known in (
        ("notation", [notation], NOTATIONS),
        ("mate sign", [mate_sign or "#"], ("#", "++")),
        ("thing to strip", stripped, STRIPPABLE),
    ):
        for value in values:
            if value not in known:
                raise ValueError(f"unknown {name} {value!r}; choose from {', '.join(known)}")
    tags = tag_cleaning(**cleaning)
    if keep_layout and (strip or width != 80 or tags):
        raise ValueError(
            "--keep-layout changes only the moves: it cannot go with --strip, --width or tags"
        )
    if width and not 20 <= width <= 1 << 28:
        raise ValueError("width is at least 20, or 0 for no limit")
    if notation == "descriptive" and to != "en":
        raise ValueError("descriptive notation is written in English only")
    language = language_coded(to)
    return PgnWriter(
        language._replace(mate=mate_sign or language.mate),
        notation,
        stripped,
        comments,
        keep_layout,
        width,
        tags,
    )
