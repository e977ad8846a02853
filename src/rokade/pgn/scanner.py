"""Takes game after game through the fast lane, for as long as they are well formed."""

import cython
from cython import cast, declare, sizeof
from cython.cimports.rokade.buffer import Byte, Count, Flag, Out, Size
from cython.cimports.rokade.game.model import records as game_records
from cython.cimports.rokade.game.model.games import GameRecord, GameRecordPtr
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tokens import Place, PlacePtr
from cython.cimports.rokade.pgn import bare_lines, fast_lane, game_end, skim
from cython.cimports.rokade.pgn.word_table import WordTablePtr

from rokade import limits

LARGEST_GAME = declare(Size, limits.MAX_GAME_SIZE)


def scan_one(records: RecordsPtr, table: WordTablePtr, place: Place, end: Place) -> Flag:
    """Keeps the game at `place` if it is well formed and, given an `end`, ends there."""
    record: GameRecordPtr = game_records.begin_record(records, place)
    is_read: Flag = (
        fast_lane.scan_game(records, record, table) and record.end - place <= LARGEST_GAME
    )
    if is_read and (not end or record.end <= end <= game_end.skip_to_game(records, record.end)):
        game_records.keep_record(records, record)
        return True
    game_records.drop_record(records, record)
    return False


@cython.cfunc
@cython.nogil
def skim_one(records: RecordsPtr, place: Place) -> Flag:
    record: GameRecordPtr = game_records.begin_record(records, place)
    if skim.skim_game(records, record):
        game_records.keep_record(records, record)
        return True
    game_records.drop_record(records, record)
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


def scan_fast(records: RecordsPtr, table: WordTablePtr, place: Place, skims: Flag) -> Place:
    """Reads games until one needs the text reader."""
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
        record: GameRecordPtr = game_records.record_at(
            records, game_records.game_count(records) - 1
        )
        if not is_read:
            game_records.drop_record(records, record)
            records.games.size -= sizeof(GameRecord)
            return record.start
        # Without tags, what seemed to be the next game may be a note in a story about this one.
        place = record.end
        is_provisional = not (record.tag_count or following) and records.text[
            game_end.skip_to_game(records, place)
        ] != ord("[")


def scan_fast_rows(records: RecordsPtr, table: WordTablePtr, ends: PlacePtr, count: Count) -> Count:
    row: Count
    for row in range(game_records.game_count(records), count):
        start: Place = game_end.skip_to_game(records, ends[row - 1] if row else 0)
        if not scan_one(records, table, start, ends[row]):
            break
    return game_records.game_count(records)
