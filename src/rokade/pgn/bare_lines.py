"""Parts games that have no tags, numbers or results, for both lanes. Only the board can do that.

A line begins a game if its moves are legal from the start, and not as the sequel to those before.
"""

import cython
from cython import address, declare, sizeof
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Count, Flag, Size, Text
from cython.cimports.rokade.engine import bitboards, fen as fens, position as positions
from cython.cimports.rokade.engine.boards import Position, PositionPtr, Variant
from cython.cimports.rokade.engine.move_bits import Move
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tokens import Place
from cython.cimports.rokade.notation import reader as readers
from cython.cimports.rokade.notation.packed_move import PackedMove, PackedMovePtr, WrittenForm
from cython.cimports.rokade.notation.reader import Reader
from cython.cimports.rokade.pgn import word_table
from cython.cimports.rokade.pgn.bare_lines import (
    ENOUGH_PLIES,
    FEW_PLIES,
    MOST_TITLES,
    MOST_WORDS,
    SOME_PLIES,
)
from cython.cimports.rokade.pgn.word_table import SLOT_COUNT, SlotPtr, WordTablePtr


@cython.cfunc
@cython.inline
@cython.nogil
def word_end(at: Text) -> Text:
    spaces: uint64_t = bytescan.first_below(bytescan.load_eight(at), 33)
    while not spaces:
        at += 8
        spaces = bytescan.first_below(bytescan.load_eight(at), 33)
    return at + (bitboards.lowest_bit(spaces) >> 3)


@cython.cfunc
@cython.inline
@cython.nogil
def next_word(at: Text) -> Text:
    """Or the end of the line."""
    at = word_end(at)
    while at[0] in b" \t":
        at += 1
    return at


@cython.cfunc
@cython.inline
@cython.nogil
def ends_bare_moves(at: Text) -> Flag:
    return at[0] <= 32 or at[0] in b"123456789[{(;*%"


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def spell(table: WordTablePtr, at: Text, written: PackedMovePtr) -> Flag:
    size: Size = word_end(at) - at
    memset(written, 0, sizeof(PackedMove))
    if not 0 < size <= 8:
        return False
    if table.count > SLOT_COUNT // 2:
        word_table.forget(table)
    word: uint64_t = bytescan.load_eight(at) << 64 - 8 * size >> 64 - 8 * size
    slot: SlotPtr = word_table.slot_for(table, word)
    is_move: Flag = slot.word != 0 or word_table.learn(table, word, at, size)
    written[0] = slot.written
    return is_move


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def is_clear_move(table: WordTablePtr, at: Text) -> Flag:
    written = declare(PackedMove)
    return spell(table, at, address(written)) and written.form != WrittenForm.RANKLESS


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def play_word(table: WordTablePtr, at: Text, position: PositionPtr) -> Flag:
    written = declare(PackedMove)
    reader = declare(Reader)
    memset(address(reader), 0, sizeof(Reader))
    if not spell(table, at, address(written)):
        return False
    move: Move = readers.read_lone_move(address(reader), position, address(written))
    if move:
        positions.play(position, move)
    return move != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def legal_plies(table: WordTablePtr, at: Text, position: Position) -> Count:
    """At the start of a line. 0 if a fault comes too soon to tell."""
    plies: Count = 0
    while plies < ENOUGH_PLIES and not ends_bare_moves(at):
        if not play_word(table, at, address(position)):
            return plies * (plies >= SOME_PLIES)
        plies += 1
        at = next_word(at)
    return plies


def next_bare_game(records: RecordsPtr, table: WordTablePtr, place: Place) -> Place:
    """Where the game after the one at `place` begins, or 0 if that is for the lanes to say."""
    at: Text = records.text + place
    if ends_bare_moves(at):
        return 0
    start = declare(Position)
    fens.set_start_position(address(start), Variant.STANDARD)
    position: Position = start
    is_legal: Flag = True
    words: Count = 0
    titles: Count = 0
    while words < MOST_WORDS and not ends_bare_moves(at):
        if not is_clear_move(table, at) and not is_clear_move(table, next_word(at)):
            titles += 1
            if words or titles > MOST_TITLES:
                break
            at = bytescan.skip_spaces(bytescan.line_end(at))
            continue
        plies: Count = legal_plies(table, at, start) if words else 0
        if plies >= (FEW_PLIES if is_legal else SOME_PLIES) and not (
            is_legal and legal_plies(table, at, position) >= plies
        ):
            return at - records.text
        while not ends_bare_moves(at):
            is_legal = is_legal and play_word(table, at, address(position))
            words += 1
            at = next_word(at)
        at = bytescan.skip_spaces(at)
    return 0
