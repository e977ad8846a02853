"""Reads the games of a block into records, each through the lane that it needs."""

from typing import Any

import cython
from cython import NULL, cast, declare, sizeof
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.rokade.buffer import Byte, Count, Flag, Object, Out, Size, Text
from cython.cimports.rokade.game.model import batch as batches, records as game_records
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.scores import Score, ScorePtr, Verdict
from cython.cimports.rokade.game.model.tokens import Place, PlacePtr
from cython.cimports.rokade.pgn import (
    bare_lines,
    fast_lane as fast_lane_,
    game_end,
    skim,
    word_table,
)
from cython.cimports.rokade.pgn.word_table import WordTable, WordTablePtr

from rokade import limits
from rokade.game.model.batch import Batch
from rokade.game.model.block import SMALL_BLOCK, Block
from rokade.text.extent.boundaries import certain_boundary, likely_boundary

LARGEST_GAME = declare(Size, limits.MAX_GAME_SIZE)

MANY_GAMES = 500  # a document with so many is a PGN file in a wrapper, and is read as one


@cython.final
@cython.cclass
class Scanner:
    """Each thread keeps one, and with it its memory and the spellings that it has learned."""

    table: WordTablePtr
    boundary: Size  # the next certain one, which is searched for only once
    batch = declare(Object, visibility="readonly")

    prose: Object
    language: Object
    reader: Object  # of this block, once it needs one

    def __init__(self, prose: bool | None = None, language: str | None = None) -> None:
        self.prose, self.language = prose, language

    def __cinit__(self) -> None:
        self.batch = Batch()
        self.table = cast(WordTablePtr, calloc(1, sizeof(WordTable)))
        if self.table == NULL:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.table)

    def scan(self, block: Block, fast_lane: Flag = True, skims: Flag = False) -> Batch:
        """The batch is the same one every time. `skims` leaves the moves to `read_moves`."""
        batch: Batch = self.batch
        batch.begin(block)
        self.boundary, self.reader = 0, None
        fast_lane = fast_lane and not self.prose
        if block.size > SMALL_BLOCK:
            word_table.catch_up(self.table)
        if block.rows:
            self.scan_rows(block, fast_lane)
        elif block.document and block.text.count(b'[Event "') < MANY_GAMES:
            from rokade.text.articles import games_in_document

            for game in games_in_document(block, self.text_reader()):
                batch.add(game)
        elif not block.is_overflow:
            self.scan_text(block, fast_lane, skims and not block.document)
        return batch

    def read_moves(self) -> int:
        """Scans the skimmed games that are still wanted. Returns how many games are wanted."""
        records: RecordsPtr = batches.records_in(self.batch)
        count: Count = game_records.score_count(records)
        wanted: Count = 0
        index: Count
        self.boundary = 0
        with cython.nogil:
            for index in range(count):
                score: ScorePtr = game_records.score_at(records, index)
                wanted += score.verdict == Verdict.WANTED
                if score.verdict != Verdict.WANTED or not score.is_skimmed:
                    continue
                start: Place = score.start
                if not scan_one(records, self.table, start, 0):
                    with cython.gil:
                        self.read_loosely(start, index)
                game_records.score_at(records, index)[0] = game_records.score_at(records, count)[0]
                records.scores.size -= sizeof(Score)
        return int(wanted)

    def read_loosely(self, start: Place, index: int) -> None:
        batch, count = self.batch, len(self.batch)
        while start < batch.span(index)[1]:
            start = self.scan_loose(batch.block, start)
        assert len(batch) == count + 1, "a skimmed text does not hold exactly one game"
        batch.transcripts[index] = batch.transcripts.pop(count)

    def text_reader(self) -> Any:
        from rokade.text.reading import TextReader

        self.reader = self.reader or TextReader(self.batch.block, self.prose, self.language)
        return self.reader

    def scan_text(self, block: Block, fast_lane: Flag, skims: Flag) -> None:
        records: RecordsPtr = batches.records_in(self.batch)
        place: Place = 0
        while place < records.size:
            if fast_lane:
                with cython.nogil:
                    place = scan_fast(records, self.table, place, skims)
            if place < records.size:
                place = self.scan_loose(block, game_end.skip_to_game(records, place))

    def scan_loose(self, block: Block, place: Place) -> int:
        if self.boundary <= place:
            self.boundary = certain_boundary(block.text, place, block.size) or block.size
        # Reading a little past the limit is enough to know that a game passes it.
        end: Size = min(self.boundary, place + LARGEST_GAME + 1024)
        end = min(
            end,
            bare_lines.next_bare_game(batches.records_in(self.batch), self.table, place) or end,
        )
        game = self.text_reader().game_at(place, end)
        is_window: Flag = end > place + LARGEST_GAME
        if is_window and (game is None or game.start > place + LARGEST_GAME // 2):
            # After this much text without a game, the next one may reach beyond what was read.
            return int(max(block.text.rfind(b"\n", place, place + LARGEST_GAME // 2), place + 1024))
        if game is None:
            return int(end)
        if game.end - game.start > LARGEST_GAME or (is_window and game.end - place > LARGEST_GAME):
            game.refusal = "game-size"
            game.end = likely_boundary(block.text, place + LARGEST_GAME, block.size) or block.size
        self.batch.add(game)
        return int(game.end)

    def scan_rows(self, block: Block, fast_lane: Flag) -> None:
        records: RecordsPtr = batches.records_in(self.batch)
        assert block.rows
        moves, ends = block.rows
        packed: bytes = ends.tobytes()
        row_ends: PlacePtr = cast(PlacePtr, cast(Text, packed))
        count: Count = len(ends)
        while game_records.score_count(records) < count:
            if fast_lane:
                with cython.nogil:
                    scan_fast_rows(records, self.table, row_ends, count)
            row: Count = game_records.score_count(records)
            if row < count:
                start = ends[row - 1] if row else 0
                self.batch.add(self.text_reader().row(start, moves[row], ends[row]))


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def scan_one(records: RecordsPtr, table: WordTablePtr, place: Place, end: Place) -> Flag:
    """Keeps the game at `place` if it is well formed and, given an `end`, ends there."""
    score: ScorePtr = game_records.begin_score(records, place)
    is_read: Flag = (
        fast_lane_.scan_game(records, score, table) and score.end - place <= LARGEST_GAME
    )
    if is_read and (not end or score.end <= end <= game_end.skip_to_game(records, score.end)):
        game_records.keep_score(records, score)
        return True
    game_records.drop_score(records, score)
    return False


@cython.cfunc
@cython.nogil
def skim_one(records: RecordsPtr, place: Place) -> Flag:
    score: ScorePtr = game_records.begin_score(records, place)
    if skim.skim_game(records, score):
        game_records.keep_score(records, score)
        return True
    game_records.drop_score(records, score)
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def scan_line(records: RecordsPtr, table: WordTablePtr, place: Place, end: Place) -> Flag:
    """As if the block ended at `end`, which is the end of a line."""
    size: Size = records.size
    last: Out = cast(Out, records.text + end)
    line_end: Byte = last[0]
    records.size, last[0] = end, 0
    is_read: Flag = scan_one(records, table, place, 0)
    records.size, last[0] = size, line_end
    return is_read


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def scan_fast(records: RecordsPtr, table: WordTablePtr, place: Place, skims: Flag) -> Place:
    """Reads games until one needs the Lark lane."""
    is_provisional: Flag = False
    while True:
        place = game_end.skip_to_game(records, place)
        if place == records.size:
            return place
        following: Place = bare_lines.next_bare_game(records, table, place)
        is_read: Flag = (
            scan_line(records, table, place, following - 1)
            if following
            else (skims and skim_one(records, place)) or scan_one(records, table, place, 0)
        )
        if not is_read and not is_provisional:
            return place
        score: ScorePtr = game_records.score_at(records, game_records.score_count(records) - 1)
        if not is_read:
            game_records.drop_score(records, score)
            records.scores.size -= sizeof(Score)
            return score.start
        # Without tags, what seemed to be the next game may be a note in a story about this one.
        place = score.end
        is_provisional = not (score.tag_count or following) and records.text[
            game_end.skip_to_game(records, place)
        ] != ord("[")


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def scan_fast_rows(records: RecordsPtr, table: WordTablePtr, ends: PlacePtr, count: Count) -> Count:
    row: Count
    for row in range(game_records.score_count(records), count):
        start: Place = game_end.skip_to_game(records, ends[row - 1] if row else 0)
        if not scan_one(records, table, start, ends[row]):
            break
    return game_records.score_count(records)
