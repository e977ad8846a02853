"""Reads the games of a block into records, each through the lane that it needs."""

import re
from typing import Any

import cython
from cython import NULL, cast, declare, sizeof
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.rokade.buffer import Count, Flag, Object, Size, Text
from cython.cimports.rokade.game.model import batch as batches, records as game_records
from cython.cimports.rokade.game.model.games import GameRecord, GameRecordPtr, Verdict
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tokens import Place, PlacePtr
from cython.cimports.rokade.pgn import bare_lines, game_end, scanner, word_table
from cython.cimports.rokade.pgn.word_table import WordTable, WordTablePtr

from rokade.game.model.batch import Batch
from rokade.game.model.block import SMALL_BLOCK, Block
from rokade.limits import MAX_GAME_SIZE
from rokade.pgn.cuts import certain_boundary
from rokade.text.boundaries import likely_boundary

OPENS_LINE = re.compile(rb"[^\r\n]?[ \t]*[\r\n[]")
MANY_GAMES = 500  # a document with so many is a PGN file in a wrapper, and is read as one


@cython.final
@cython.cclass
class GameReader:
    """Each thread keeps one, and with it its memory and the spellings that it has learned."""

    table: WordTablePtr
    boundary: Size  # the next certain one, which is searched for only once
    fast_from: Size  # after a position, a lone move may be its solution and no game
    batch = declare(Object, visibility="readonly")

    prose: Object
    language: Object
    text: Object  # of this block, once it needs one

    def __init__(self, prose: bool | None = None, language: str | None = None) -> None:
        self.prose, self.language = prose, language

    def __cinit__(self) -> None:
        self.batch = Batch()
        self.table = cast(WordTablePtr, calloc(1, sizeof(WordTable)))
        if self.table == NULL:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.table)

    def read(self, block: Block, fast_lane: Flag = True, skims: Flag = False) -> Batch:
        """The batch is the same one every time. `skims` leaves the moves to `read_moves`."""
        batch: Batch = self.batch
        batch.begin(block)
        self.boundary, self.fast_from, self.text = 0, 0, None
        fast_lane = fast_lane and not self.prose
        if block.size > SMALL_BLOCK:
            word_table.catch_up(self.table)
        if block.rows:
            self.read_rows(block, fast_lane)
        elif block.document and block.text.count(b'[Event "') < MANY_GAMES:
            from rokade.text.documents import games_in_document

            for game in games_in_document(block, self.text_reader()):
                batch.add(game)
        elif not block.is_overflow:
            self.read_text(block, fast_lane, skims and not block.document)
        return batch

    def read_moves(self) -> int:
        """Scans the skimmed games that are still wanted. Returns how many games are wanted."""
        records: RecordsPtr = batches.records_in(self.batch)
        count: Count = game_records.game_count(records)
        wanted: Count = 0
        index: Count
        self.boundary = 0
        with cython.nogil:
            for index in range(count):
                record: GameRecordPtr = game_records.record_at(records, index)
                wanted += record.verdict == Verdict.WANTED
                if record.verdict != Verdict.WANTED or not record.is_skimmed:
                    continue
                start: Place = record.start
                if not scanner.scan_one(records, self.table, start, 0):
                    with cython.gil:
                        self.read_skimmed_loosely(start, index)
                game_records.record_at(records, index)[0] = game_records.record_at(records, count)[
                    0
                ]
                records.games.size -= sizeof(GameRecord)
        return int(wanted)

    def read_skimmed_loosely(self, start: Place, index: int) -> None:
        batch, count = self.batch, len(self.batch)
        while start < batch.span(index)[1]:
            start = self.read_loosely(batch.block, start)
        assert len(batch) == count + 1, "a skimmed text does not hold exactly one game"
        batch.transcripts[index] = batch.transcripts.pop(count)

    def text_reader(self) -> Any:
        from rokade.text.reader import TextReader

        self.text = self.text or TextReader(self.batch.block, self.prose, self.language)
        return self.text

    def read_text(self, block: Block, fast_lane: Flag, skims: Flag) -> None:
        records: RecordsPtr = batches.records_in(self.batch)
        place: Place = 0
        while place < records.size:
            # In mid-line, a game without tags may be a part of a sentence.
            opens_line: Flag = not place or OPENS_LINE.match(block.text, place - 1) is not None
            if fast_lane and opens_line and place >= self.fast_from:
                with cython.nogil:
                    place = scanner.scan_fast(records, self.table, place, skims)
            if place < records.size:
                place = self.read_loosely(block, game_end.skip_to_game(records, place))

    def read_loosely(self, block: Block, place: Place) -> int:
        if self.boundary <= place:
            self.boundary = certain_boundary(block.text, place, block.size) or block.size
        # Reading a little past the limit is enough to know that a game passes it.
        end: Size = min(self.boundary, place + MAX_GAME_SIZE + 1024)
        end = min(
            end,
            bare_lines.next_bare_game(batches.records_in(self.batch), self.table, place) or end,
        )
        game = self.text_reader().game_at(place, end)
        is_window: Flag = end > place + MAX_GAME_SIZE
        if is_window and (game is None or game.start > place + MAX_GAME_SIZE // 2):
            # After this much text without a game, the next one may reach beyond what was read.
            return int(
                max(block.text.rfind(b"\n", place, place + MAX_GAME_SIZE // 2), place + 1024)
            )
        if game is None:
            return int(end)
        if game.end - game.start > MAX_GAME_SIZE or (
            is_window and game.end - place > MAX_GAME_SIZE
        ):
            game.refusal = "game-size"
            game.end = likely_boundary(block.text, place + MAX_GAME_SIZE, block.size) or block.size
        if game.manner == "prose" and game.has_tag("FEN"):
            self.fast_from = self.boundary
        self.batch.add(game)
        return int(game.end)

    def read_rows(self, block: Block, fast_lane: Flag) -> None:
        records: RecordsPtr = batches.records_in(self.batch)
        assert block.rows
        moves, ends = block.rows
        packed: bytes = ends.tobytes()
        row_ends: PlacePtr = cast(PlacePtr, cast(Text, packed))
        count: Count = len(ends)
        while game_records.game_count(records) < count:
            if fast_lane:
                with cython.nogil:
                    scanner.scan_fast_rows(records, self.table, row_ends, count)
            row: Count = game_records.game_count(records)
            if row < count:
                start = ends[row - 1] if row else 0
                self.batch.add(self.text_reader().row(start, moves[row], ends[row]))
