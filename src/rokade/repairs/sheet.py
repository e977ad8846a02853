"""A game's main line as a scoresheet: what each single edit to it would bring."""

from collections.abc import Sequence
from typing import NamedTuple

import cython
from cython import address, cast, declare, sizeof
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Buffer, Count, Flag, Object, Size, Text, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.engine import (
    move_bits as played_moves,
    moves as engine_moves,
    position as positions,
    snapshot as snapshots,
)
from cython.cimports.rokade.engine.bitboards import bit
from cython.cimports.rokade.engine.boards import Position, PositionPtr
from cython.cimports.rokade.engine.move_bits import MAX_MOVES, NO_MOVE, Move, MoveBits
from cython.cimports.rokade.engine.piece_types import WHITE
from cython.cimports.rokade.engine.variants.engine import find_drop
from cython.cimports.rokade.game.headers import start as starts
from cython.cimports.rokade.game.model import (
    batch as batches,
    cursor as cursors,
    records as game_records,
    text as game_text,
)
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.findings import Cause
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tokens import TokenKind, TokenPtr
from cython.cimports.rokade.notation import (
    closeness,
    packed_move as packed_moves,
    reader as readers,
)
from cython.cimports.rokade.notation.closeness import Slip
from cython.cimports.rokade.notation.letterings import LETTERINGS
from cython.cimports.rokade.notation.packed_move import (
    ANY_LINE,
    Letters,
    Mark,
    PackedMove,
    PackedMovePtr,
)
from cython.cimports.rokade.notation.reader import Objection, Reader
from cython.cimports.rokade.repairs.sheet import (
    Conventions,
    ConventionsPtr,
    EditKind,
    Entry,
    EntryPtr,
    Evidence,
    Walk,
    WalkPtr,
)
from cython.cimports.rokade.replay import marks as mark_checks

from rokade import limits
from rokade.engine.snapshot import LegalMove, Snapshot
from rokade.game.model.batch import Batch
from rokade.notation.closeness import bare
from rokade.notation.habits import usual_notation
from rokade.notation.languages import LANGUAGE_CODES, Language
from rokade.notation.numeric import possible_move
from rokade.notation.written_move import WrittenMove, parse_move

KINDS = {
    EditKind.REPLACE: "replace",
    EditKind.INSERT: "insert",
    EditKind.DELETE: "delete",
    EditKind.SWAP: "swap",
    EditKind.INSERT_PAIR: "insert",
}


class Cell(NamedTuple):
    """A written word, or the move that an edit put in its place."""

    text: str
    start: int
    end: int
    number: int = 0
    written: WrittenMove | None = None
    fixed: int = 0


class Change(NamedTuple):
    kind: str
    place: int  # among the cells
    operands: Sequence[int]  # moves, or for a swap and a deletion a count of cells
    price: int  # of the edit
    evidence: int  # against the whole reading, as far as it gets
    left: int  # cells that are still unplayed


class Transcribed(NamedTuple):
    """The end of a main line, from as far before its fault as the search looks."""

    played: list[int]  # the moves before that
    start: Snapshot
    cells: list[Cell]


def is_first_half(cell: Cell, following: Cell) -> bool:
    """As in "Nb d7"."""
    is_next = cell.written is None and following.start == cell.end + 1 and not following.number
    return is_next and parse_move(cell.text + following.text) is not None


def with_figures_read(cells: list[Cell]) -> list[Cell]:
    """In numeric notation, the reader also gives up on the moves beside a slip."""
    if usual_notation([cell.text for cell in cells]) != "numeric":
        return cells
    return [
        cell._replace(written=cell.written or parse_move(possible_move(cell.text) or ""))
        for cell in cells
    ]


@cython.cfunc
def add_cell(cells: list[Cell], records: RecordsPtr, token: TokenPtr) -> Flag:
    is_move: Flag = token.kind == TokenKind.MOVE
    text = game_text.text_of(game_records.span_of(records, token.start, token.end))
    written = packed_moves.unpack(address(token.written)) if is_move else None
    cell = Cell(text, token.start, token.end, token.number if is_move else 0, written)
    if cells and is_first_half(cells[-1], cell):
        first = cells.pop()
        cell = Cell(f"{first.text} {text}", first.start, cell.end)
    cells.append(cell)
    return True


def transcribe(batch: Batch, index: Count, reach: Count) -> Transcribed | None:
    """None unless it is only moves that are wrong, and not too many follow the fault."""
    records: RecordsPtr = batches.records_in(batch)
    record: GameRecordPtr = game_records.record_at(records, index)
    if not record.outcome.has_position or record.outcome.complete or record.refusal:
        return None
    start = declare(Position)
    starts.set_up(address(start), records, record)
    cursor: Cursor = cursors.main_line(records, record)
    played = []
    for _ in range(record.outcome.plies - reach):
        played.append(cursors.next_move(address(cursor)))
        positions.play(address(start), cursor.token.move)
    cells: list[Cell] = []
    joins: Flag = False
    while cursors.next_token(address(cursor)):
        token: TokenPtr = cursor.token
        is_move: Flag = token.kind == TokenKind.MOVE
        if token.kind == TokenKind.BROKEN and token.number != Cause.UNKNOWN_WORD:
            return None
        if len(cells) > reach + limits.MAX_PLIES_TO_REPAIR:
            return None
        if (
            is_move
            and token.written.marks & Mark.JOINS
            and not (token.move or joins or len(cells) + len(played) == record.outcome.plies)
        ):
            continue  # past the fault, "e4 - e5" is read as it was before it
        if (is_move or token.kind == TokenKind.BROKEN) and not (
            cells and cells[-1].start <= token.start < cells[-1].end
        ):
            joins |= is_move and token.written.marks & Mark.JOINS
            add_cell(cells, records, token)
    return Transcribed(played, snapshots.snapshot_of(address(start)), with_figures_read(cells))


@cython.cfunc
@cython.nogil
def move_for(conventions: ConventionsPtr, position: PositionPtr, entry: EntryPtr) -> Move:
    move: Move = entry.fixed
    if move & MoveBits.CASTLING:
        return engine_moves.find_castling(
            position, played_moves.target_of(move) > played_moves.origin_of(move)
        )
    if move and played_moves.is_drop(move):
        return find_drop(position, played_moves.piece_of(move), played_moves.target_of(move))
    if move:
        return engine_moves.find_move(
            position,
            played_moves.piece_of(move),
            bit(played_moves.origin_of(move)),
            played_moves.target_of(move),
            played_moves.promotion_of(move),
        )
    if not entry.is_move:
        return NO_MOVE
    # Copies, so that no trial leaves a trace.
    reader: Reader = conventions.reader
    written: PackedMove = entry.written
    return readers.read_move(address(reader), position, address(written))


@cython.cfunc
@cython.nogil
def spelling_evidence(
    conventions: ConventionsPtr, position: PositionPtr, entry: EntryPtr, move: Move
) -> Count:
    written: PackedMovePtr = address(entry.written)
    cost: Count = 0
    if written.marks & Mark.CAPTURE and not played_moves.captured_by(move):
        cost = Slip.FALSE_MARK
    elif played_moves.captured_by(move) and not written.marks & Mark.CAPTURE:
        cost = conventions.missing_capture
    names_one_line: Flag = (written.origin_file == ANY_LINE) != (written.origin_rank == ANY_LINE)
    if (
        written.letter
        and names_one_line
        and not engine_moves.disambiguate(position, move)
        & (MoveBits.NEEDS_FILE | MoveBits.NEEDS_RANK)
    ):
        cost += Evidence.NEEDLESS_ORIGIN
    return cost


@cython.cfunc
@cython.nogil
def take_step(conventions: ConventionsPtr, walk: WalkPtr, entry: EntryPtr, move: Move) -> Void:
    """Plays `move` for `entry`, and adds up what speaks against that."""
    position: PositionPtr = address(walk.position)
    if not entry.fixed:
        walk.cost += spelling_evidence(conventions, position, entry, move)
    if entry.number and entry.number != position.fullmove_number + walk.renumbered:
        walk.cost += Evidence.OUT_OF_STEP
        walk.renumbered = entry.number - position.fullmove_number
    positions.play(position, move)
    marks: Count = entry.written.marks & (Mark.CHECK | Mark.MATE | Mark.DOUBLE)
    if marks and mark_checks.false_check_mark(marks, position):
        walk.cost += Slip.FALSE_MARK
    elif position.checkers and not marks and entry.bare_size:
        walk.cost += conventions.missing_check


@cython.cfunc
@cython.nogil
def repeats(entry: EntryPtr, earlier: EntryPtr) -> Flag:
    """It may have an x more, which `translate` gives to a doubled move that reads as a capture."""
    place: Size = 0
    index: Size
    for index in range(entry.bare_size):
        if place < earlier.bare_size and entry.bare[index] == earlier.bare[place]:
            place += 1
        elif entry.bare[index] != ord("x"):
            return False
    return place == earlier.bare_size


@cython.final
@cython.cclass
class Sheet:
    conventions: Conventions
    start: Position
    storage: Buffer
    entries: EntryPtr
    count: Count
    failure: Count
    found: Object
    packed: Object
    positions = declare(Size, visibility="readonly")  # visited so far

    def __init__(
        self, start: Snapshot, cells: Sequence[Cell], language: Language, allows_null_moves: bool
    ) -> None:
        self.start = snapshots.position_in(start)[0]
        row = LANGUAGE_CODES.index(language.code)
        letters: Letters = LETTERINGS[row].letters
        self.conventions.reader = Reader(
            row, letters, True, allows_null_moves, True, Objection.NO_OBJECTION
        )
        closeness.set_bare_style(address(self.conventions.style), language)
        marks = {mark for cell in cells if cell.written for mark in cell.written.marks}
        self.conventions.missing_capture = Evidence.MISSING_MARK * ("CAPTURE" in marks)
        # A short game may hold no check, so whoever marks captures is taken to mark checks.
        self.conventions.missing_check = (
            Evidence.MISSING_MARK if "CHECK" in marks else "CAPTURE" in marks
        )
        self.packed = {}

    def __dealloc__(self) -> None:
        buffer.release(address(self.storage))

    def load(self, cells: Sequence[Cell]) -> None:
        self.count = len(cells)
        self.entries = cast(
            EntryPtr, buffer.reserve(address(self.storage), (self.count + 1) * sizeof(Entry))
        )
        index: Count
        for index in range(self.count):
            packed: bytes = self.packed.get(cells[index]) or self.pack(cells[index])
            memcpy(self.entries + index, cast(Text, packed), sizeof(Entry))
        self.positions += self.count

    def pack(self, cell: Cell) -> bytes:
        entry = declare(Entry)
        memset(address(entry), 0, sizeof(Entry))
        text: bytes = bare(cell.text)
        memcpy(entry.bare, cast(Text, text), len(text))
        entry.bare_size, entry.number, entry.fixed = len(text), cell.number, cell.fixed
        entry.is_move = cell.written is not None
        if cell.written:
            packed_moves.pack(address(entry.written), cell.written)
        else:
            entry.written.marks = Mark.CHECK if cell.text.endswith(("+", "#", "†", "f")) else 0
        packed: bytes = cast(Text, address(entry))[: sizeof(Entry)]
        self.packed[cell] = packed
        return packed

    def moves(self, cells: Sequence[Cell]) -> list[LegalMove]:
        """As far as they are legal."""
        self.load(cells)
        position: Position = self.start
        moves = []
        index: Count
        for index in range(self.count):
            move: Move = move_for(
                address(self.conventions), address(position), self.entries + index
            )
            if not move:
                break
            moves.append(LegalMove(engine_moves.fully_described(address(position), move)))
            positions.play(address(position), move)
        return moves

    def changes(self, cells: Sequence[Cell], reach: Count) -> list[Change]:
        """Each edit, at most `reach` cells before the first illegal one, that gets past it."""
        self.load(cells)
        walk = declare(Walk)
        walk.position = self.start
        walk.index = walk.cost = walk.renumbered = 0
        trial: Walk = walk
        self.play_on(address(trial), self.count)
        self.failure = trial.index
        self.found = []
        self.play_on(address(walk), self.failure - reach)
        while walk.index < self.count:
            if not self.entries[walk.index].fixed:
                self.try_moves(address(walk))
                self.try_deletions(address(walk))
                self.try_swaps(address(walk))
            if walk.index == self.failure:
                break
            self.play_on(address(walk), walk.index + 1)
        return list(self.found)

    @cython.cfunc
    def play_on(self, walk: WalkPtr, stop: Count) -> Void:
        while walk.index < stop:
            self.positions += 1
            entry: EntryPtr = self.entries + walk.index
            move: Move = move_for(address(self.conventions), address(walk.position), entry)
            if not move:
                break
            take_step(address(self.conventions), walk, entry, move)
            walk.index += 1

    @cython.cfunc
    @cython.exceptval(check=True)  # type: ignore[no-untyped-call]
    def weigh(
        self, trial: WalkPtr, kind: Count, place: Count, price: Count, first: Move, second: Move
    ) -> Void:
        self.play_on(trial, self.count)
        if trial.index > self.failure or trial.index == self.count:
            operands = [first, second] if second else [first]
            self.found.append(
                Change(KINDS[kind], place, operands, price, trial.cost, self.count - trial.index)
            )

    @cython.cfunc
    @cython.exceptval(check=True)  # type: ignore[no-untyped-call]
    def try_moves(self, walk: WalkPtr) -> Void:
        """Each legal move, in place of the written one or before it."""
        conventions: ConventionsPtr = address(self.conventions)
        entry: Entry = self.entries[walk.index]
        as_written: Move = move_for(conventions, address(walk.position), address(entry))
        text: Span = Span(address(entry.bare[0]), entry.bare_size)
        skips_a_number: Flag = entry.number == walk.position.fullmove_number + walk.renumbered + 1
        moves = declare(Move[MAX_MOVES])
        index: Count
        for index in range(engine_moves.legal_moves(address(walk.position), moves, MAX_MOVES)):
            self.positions += 1
            entry.fixed = engine_moves.disambiguate(address(walk.position), moves[index])
            price: Count = closeness.miswriting_cost(
                text, entry.fixed, address(conventions.style), conventions.missing_capture
            )
            trial: Walk = walk[0]
            if price <= Evidence.DEAREST_SLIP and moves[index] != as_written:
                take_step(conventions, address(trial), address(entry), moves[index])
                trial.index += 1
                self.weigh(
                    address(trial), EditKind.REPLACE, walk.index, price, moves[index], NO_MOVE
                )
                trial = walk[0]
            positions.play(address(trial.position), moves[index])
            if skips_a_number and walk.position.turn == WHITE:
                self.try_replies(address(trial), moves[index])
            self.weigh(
                address(trial),
                EditKind.INSERT,
                walk.index,
                Evidence.LEFT_OUT,
                moves[index],
                NO_MOVE,
            )

    @cython.cfunc
    @cython.exceptval(check=True)  # type: ignore[no-untyped-call]
    def try_replies(self, walk: WalkPtr, first: Move) -> Void:
        """A whole line of the sheet is missing."""
        moves = declare(Move[MAX_MOVES])
        index: Count
        for index in range(engine_moves.legal_moves(address(walk.position), moves, MAX_MOVES)):
            trial: Walk = walk[0]
            positions.play(address(trial.position), moves[index])
            self.weigh(
                address(trial),
                EditKind.INSERT_PAIR,
                walk.index,
                Evidence.LEFT_OUT,
                first,
                moves[index],
            )

    @cython.cfunc
    @cython.exceptval(check=True)  # type: ignore[no-untyped-call]
    def try_deletions(self, walk: WalkPtr) -> Void:
        entry: EntryPtr = self.entries + walk.index
        price: Count = Evidence.SUPERFLUOUS if entry.is_move else Evidence.NOT_A_MOVE
        if walk.index and repeats(entry, entry - 1):
            price = Evidence.DOUBLED
        trial: Walk = walk[0]
        trial.index += 1
        self.weigh(address(trial), EditKind.DELETE, walk.index, price, 1, NO_MOVE)
        if (
            2 <= walk.index < self.count - 1
            and repeats(entry, entry - 2)
            and repeats(entry + 1, entry - 1)
        ):
            trial = walk[0]
            trial.index += 2
            self.weigh(address(trial), EditKind.DELETE, walk.index, Evidence.DOUBLED, 2, NO_MOVE)

    @cython.cfunc
    @cython.exceptval(check=True)  # type: ignore[no-untyped-call]
    def try_swaps(self, walk: WalkPtr) -> Void:
        """With the opponent's next move, or with the same side's."""
        entry: EntryPtr = self.entries + walk.index
        distance: Count
        for distance in range(1, min(3, self.count - walk.index)):
            if not entry[distance].fixed:
                swap_entries(entry, entry + distance)
                trial: Walk = walk[0]
                self.weigh(
                    address(trial), EditKind.SWAP, walk.index, Evidence.SWAPPED, distance, NO_MOVE
                )
                swap_entries(entry, entry + distance)


@cython.cfunc
@cython.nogil
def swap_entries(entry: EntryPtr, other: EntryPtr) -> Void:
    """The move numbers stay where they are."""
    kept: Entry = entry[0]
    entry[0] = other[0]
    other[0] = kept
    entry.number, other.number = other.number, entry.number
