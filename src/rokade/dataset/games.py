"""Fills the games table."""

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.rokade.buffer import Buffer, BufferPtr, Flag, Object, Void, release
from cython.cimports.rokade.bytescan import CString, Span, reads_as
from cython.cimports.rokade.dataset.columns import (
    ABSENT,
    ColumnPtr,
    add_bytes,
    add_fen,
    add_flag,
    add_move,
    add_name,
    add_number,
    add_number_or_null,
    columns_in,
    end_list,
    end_string,
    make_null,
)
from cython.cimports.rokade.dataset.commands import ReadingsPtr, read_commands
from cython.cimports.rokade.dataset.games import (
    GAME_BLACK_ELO,
    GAME_CLOCKS_MS,
    GAME_DATE,
    GAME_DRAW_REASON,
    GAME_ENDING,
    GAME_ERROR_CODE,
    GAME_ERROR_MESSAGE,
    GAME_ERROR_PLY,
    GAME_EVALS_CP,
    GAME_EVALS_MATE,
    GAME_FINAL_FEN,
    GAME_FIRST_FIFTY_MOVES_PLY,
    GAME_FIRST_TAG,
    GAME_FIRST_THREEFOLD_PLY,
    GAME_LANGUAGE,
    GAME_MATERIAL_BALANCE,
    GAME_MOVES_HASH,
    GAME_MOVES_SAN,
    GAME_MOVES_UCI,
    GAME_NUMBER,
    GAME_OFFSET,
    GAME_PGN,
    GAME_PLIES,
    GAME_RESULT,
    GAME_SOURCE,
    GAME_TAGS,
    GAME_TIME_BASE,
    GAME_TIME_INCREMENT,
    GAME_UTC_TIMESTAMP,
    GAME_VALID,
    GAME_WHITE_ELO,
    GAME_YEAR,
)
from cython.cimports.rokade.engine.material import material_balance
from cython.cimports.rokade.engine.types import Bitboard, Count, bit
from cython.cimports.rokade.notation.written import MAX_LANGUAGES
from cython.cimports.rokade.reading.records import (
    BLACK_ELO_TAG,
    DATE_TAG,
    OTHER_TAG,
    RESULT_TAG,
    TIME_CONTROL_TAG,
    UNCHECKED,
    UTC_DATE_TAG,
    UTC_TIME_TAG,
    VALID,
    WANTED,
    WHITE_ELO_TAG,
    OutcomePtr,
    Place,
    RecordsPtr,
    ScorePtr,
    TagPtr,
    TokenPtr,
    first_token,
    next_move,
    result_text,
    score_at,
    score_count,
    span_of,
    tag_at,
    tag_value,
)
from cython.cimports.rokade.reading.scanner import records_in
from cython.cimports.rokade.reading.tags import (
    Date,
    TimeControl,
    date_of,
    days_since_1970,
    read_date,
    read_rating,
    read_time_control,
    read_time_of_day,
    whole_number,
)
from cython.cimports.rokade.reading.text import put_tag_value, put_text, tag_name
from cython.cimports.rokade.replay.replayer import moves_hash
from cython.cimports.rokade.writing.tag_pairs import has_standard_shape

from rokade.dataset.columns import Rows
from rokade.dataset.schema import TAG_COLUMNS
from rokade.diagnostics.diagnostic import Notice, by_game
from rokade.engine.endings import NAMES
from rokade.notation.written import LANGUAGE_CODES
from rokade.reading.scanner import Batch
from rokade.reading.tags import KNOWN_TAGS

# For each known tag, the string column that holds it, or 0.
COLUMN_OF_TAG = cython.declare(Count[OTHER_TAG])
ENDING_NAMES = cython.declare(CString[16])
LANGUAGE_NAMES = cython.declare(CString[MAX_LANGUAGES])
# These keep alive the bytes that the two tables above point to.
ENDING_BYTES = [NAMES.get(code, "").encode() for code in range(16)]
LANGUAGE_BYTES = [code.encode() for code in LANGUAGE_CODES]


def fill_names() -> None:
    for place, name in enumerate(TAG_COLUMNS.values()):
        COLUMN_OF_TAG[KNOWN_TAGS.index(name)] = GAME_FIRST_TAG + place
    for place, text in enumerate(ENDING_BYTES):
        ENDING_NAMES[place] = text
    for place, text in enumerate(LANGUAGE_BYTES):
        LANGUAGE_NAMES[place] = text


fill_names()


@cython.cfunc
@cython.nogil
def add_text_columns(columns: ColumnPtr, records: RecordsPtr, score: ScorePtr) -> Bitboard:
    """Returns, like the next function, a bit for each tag that its columns can give back."""
    given_back: Bitboard = 0
    known: Count
    for known in range(OTHER_TAG):
        if not COLUMN_OF_TAG[known]:
            continue
        column: ColumnPtr = columns + COLUMN_OF_TAG[known]
        value: Span = tag_value(records, score, known)
        is_null: Flag = not score.known_tags[known] or reads_as(value, "?")
        # The roster's tags come back as "?" of their own accord.
        given_back |= bit(known) * (not is_null or known < RESULT_TAG)
        if column.wanted and not is_null:
            put_tag_value(cython.address(column.values), records, score, value)
            end_string(column)
        else:
            add_name(column, "")
    return given_back


@cython.cfunc
@cython.nogil
def add_rating(column: ColumnPtr, value: Span) -> Flag:
    rating: Count = read_rating(value)
    add_number_or_null(column, rating, rating > 0)
    return rating > 0 and whole_number(value) == rating and value.text[0] != ord("0")


@cython.cfunc
@cython.nogil
def add_typed_columns(columns: ColumnPtr, records: RecordsPtr, score: ScorePtr) -> Bitboard:
    given_back: Bitboard = 0
    date: Date = date_of(records, score)
    written: Span = tag_value(records, score, DATE_TAG)
    add_number_or_null(columns + GAME_DATE, days_since_1970(date), date.day)
    add_number_or_null(columns + GAME_YEAR, date.year, date.year)
    if (date.day and has_standard_shape(written)) or reads_as(written, "????.??.??"):
        given_back |= bit(DATE_TAG)

    utc_date: Span = tag_value(records, score, UTC_DATE_TAG)
    utc_time: Span = tag_value(records, score, UTC_TIME_TAG)
    day: Date = read_date(utc_date) if utc_date.size else date
    seconds: int64_t = read_time_of_day(utc_time)
    has_moment: Flag = day.day and seconds >= 0
    seconds += 86_400 * cython.cast(int64_t, days_since_1970(day))
    add_number_or_null(columns + GAME_UTC_TIMESTAMP, 1_000_000 * seconds, has_moment)
    if has_moment and has_standard_shape(utc_date) and utc_time.size == 8:
        given_back |= bit(UTC_DATE_TAG) | bit(UTC_TIME_TAG)

    given_back |= bit(WHITE_ELO_TAG) * add_rating(
        columns + GAME_WHITE_ELO, tag_value(records, score, WHITE_ELO_TAG)
    )
    given_back |= bit(BLACK_ELO_TAG) * add_rating(
        columns + GAME_BLACK_ELO, tag_value(records, score, BLACK_ELO_TAG)
    )
    control: TimeControl = read_time_control(tag_value(records, score, TIME_CONTROL_TAG))
    add_number_or_null(columns + GAME_TIME_BASE, control.base, control.base >= 0)
    add_number_or_null(columns + GAME_TIME_INCREMENT, control.increment, control.base >= 0)
    result: Span = tag_value(records, score, RESULT_TAG)
    return given_back | bit(RESULT_TAG) * reads_as(result, result_text(score.outcome.result))


@cython.cfunc
@cython.nogil
def add_tag_columns(columns: ColumnPtr, records: RecordsPtr, score: ScorePtr) -> Void:
    given_back: Bitboard = add_text_columns(columns, records, score)
    given_back |= add_typed_columns(columns, records, score)
    tags: ColumnPtr = columns + GAME_TAGS
    index: Count
    for index in range(score.tag_count if tags.wanted else 0):
        tag: TagPtr = tag_at(records, score, index)
        if not given_back & bit(tag.known):
            name: Span = tag_name(records, tag)
            add_bytes(tags.items, name.text, name.size)
            put_tag_value(
                cython.address(tags.items[1].values),
                records,
                score,
                span_of(records, tag.value, tag.value_end),
            )
            end_string(tags.items + 1)
    end_list(tags)


@cython.cfunc
@cython.nogil
def add_outcome(columns: ColumnPtr, outcome: OutcomePtr) -> Void:
    add_flag(columns + GAME_VALID, outcome.validity == VALID)
    if outcome.validity == UNCHECKED:
        make_null(columns + GAME_VALID)
    add_name(columns + GAME_LANGUAGE, LANGUAGE_NAMES[outcome.language])
    add_number(columns + GAME_PLIES, outcome.plies)
    add_name(columns + GAME_RESULT, result_text(outcome.result))
    add_name(columns + GAME_ENDING, ENDING_NAMES[outcome.ending])
    add_name(columns + GAME_DRAW_REASON, ENDING_NAMES[outcome.draw_reason])
    if outcome.has_position:
        add_fen(columns + GAME_FINAL_FEN, cython.address(outcome.position))
    else:
        add_name(columns + GAME_FINAL_FEN, "")
    add_number_or_null(
        columns + GAME_FIRST_THREEFOLD_PLY, outcome.first_threefold_ply, outcome.first_threefold_ply
    )
    add_number_or_null(
        columns + GAME_FIRST_FIFTY_MOVES_PLY,
        outcome.first_fifty_moves_ply,
        outcome.first_fifty_moves_ply,
    )
    add_number_or_null(
        columns + GAME_MATERIAL_BALANCE,
        material_balance(cython.address(outcome.position)),
        outcome.has_position,
    )


@cython.cfunc
@cython.nogil
def add_moves(columns: ColumnPtr, records: RecordsPtr, score: ScorePtr) -> Void:
    token: TokenPtr = first_token(records, score)
    end: TokenPtr = token + score.token_count
    for _ in range(score.outcome.plies):
        token = next_move(token, end)
        add_move(columns[GAME_MOVES_SAN].items, token.move, False)
        add_move(columns[GAME_MOVES_UCI].items, token.move, True)
        token += 1
    end_list(columns + GAME_MOVES_SAN)
    end_list(columns + GAME_MOVES_UCI)
    if columns[GAME_MOVES_HASH].wanted:
        add_number_or_null(
            columns + GAME_MOVES_HASH, moves_hash(records, score, 0), score.outcome.has_position
        )


@cython.cfunc
@cython.inline
@cython.nogil
def reading(plies: ReadingsPtr, ply: Count, column: Count) -> Count:
    if column == GAME_CLOCKS_MS:
        return plies[ply].clock_ms
    return plies[ply].eval_cp if column == GAME_EVALS_CP else plies[ply].eval_mate


@cython.cfunc
@cython.nogil
def add_readings(columns: ColumnPtr, plies: ReadingsPtr, count: Count) -> Void:
    column: Count
    ply: Count
    for column in range(GAME_CLOCKS_MS, GAME_EVALS_MATE + 1):
        has_any: Flag = False
        for ply in range(count):
            has_any |= reading(plies, ply, column) != ABSENT
        for ply in range(count if has_any else 0):
            value: Count = reading(plies, ply, column)
            add_number_or_null(columns[column].items, value, value != ABSENT)
        end_list(columns + column)
        if not has_any:
            make_null(columns + column)


@cython.cfunc
@cython.nogil
def add_game(
    columns: ColumnPtr, records: RecordsPtr, score: ScorePtr, scratch: BufferPtr, with_pgn: Flag
) -> Void:
    add_tag_columns(columns, records, score)
    add_outcome(columns, cython.address(score.outcome))
    add_moves(columns, records, score)
    if (
        columns[GAME_CLOCKS_MS].wanted
        | columns[GAME_EVALS_CP].wanted
        | columns[GAME_EVALS_MATE].wanted
    ):
        add_readings(columns, read_commands(records, score, scratch), score.outcome.plies)
    pgn: ColumnPtr = columns + GAME_PGN
    if pgn.wanted and (with_pgn or score.outcome.validity != VALID):
        put_text(
            cython.address(pgn.values), records, score, span_of(records, score.start, score.end)
        )
        end_string(pgn)
    else:
        add_name(pgn, "")


@cython.cfunc
def add_error(columns: ColumnPtr, diagnostics: Object) -> Void:
    errors = [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]
    code: bytes = errors[0].code.encode() if errors else b""
    message: bytes = errors[0].message.replace("\0", " ").encode() if errors else b""
    ply: Count = (errors and errors[0].ply) or 0
    add_name(columns + GAME_ERROR_CODE, code)
    add_number_or_null(columns + GAME_ERROR_PLY, ply, ply)
    add_name(columns + GAME_ERROR_MESSAGE, message)


def add_games(
    rows: Rows, batch: Batch, notices: list[Notice], first: Count, with_pgn: Flag
) -> None:
    """The wanted games from index `first` on."""
    columns: ColumnPtr = columns_in(rows)
    records: RecordsPtr = records_in(batch)
    scratch: Buffer = Buffer(cython.NULL, 0, 0)
    index: Count
    with cython.nogil:
        for index in range(first, score_count(records)):
            if score_at(records, index).verdict == WANTED:
                add_game(
                    columns, records, score_at(records, index), cython.address(scratch), with_pgn
                )
        release(cython.address(scratch))
    block = batch.block
    source: bytes = block.source.encode()
    diagnostics = by_game(notices)
    is_transcoded: Flag = block.is_transcoded
    offset: int64_t = block.offset
    place: Place = 0
    for index in range(first, score_count(records)):
        score: ScorePtr = score_at(records, index)
        if score.verdict != WANTED:
            continue
        offset += (
            len(block.file_bytes(block.text[place : score.start]))
            if is_transcoded
            else score.start - place
        )
        place = score.start
        add_name(columns + GAME_SOURCE, source)
        add_number(columns + GAME_NUMBER, records.first_game + index)
        add_number(columns + GAME_OFFSET, offset)
        add_error(columns, diagnostics[records.first_game + index] if score.fault_count else ())
