"""Reads the games of a block into records, each through the lane that it needs."""

import cython
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.rokade.buffer import Flag, Object, Size, Void
from cython.cimports.rokade.engine.types import Count
from cython.cimports.rokade.notation.written import letters_of, pack
from cython.cimports.rokade.reading.fast_lane import scan_game, skip_to_game
from cython.cimports.rokade.reading.findings import is_error
from cython.cimports.rokade.reading.records import (
    BLACK_TAG,
    BROKEN_TOKEN,
    CLOSE_TOKEN,
    COMMENT_TOKEN,
    MAX_NUMBER,
    MOVE_TOKEN,
    MOVER_LOSES,
    MOVER_STALEMATED,
    NAG_TOKEN,
    NO_RESULT,
    NUMBER_GLUED,
    NUMBER_RESUMES,
    OPEN_TOKEN,
    WARNING_TOKEN,
    WHITE_TAG,
    Place,
    Records,
    RecordsPtr,
    ScorePtr,
    Tag,
    TokenPtr,
    add_tag,
    add_token,
    begin_score,
    drop_score,
    keep_score,
    release_records,
    score_at,
    score_count,
    span_of,
)
from cython.cimports.rokade.reading.spellings import Spellings, SpellingsPtr, catch_up
from cython.cimports.rokade.reading.tags import known_tag

from rokade import limits
from rokade.reading.block import PADDING, SMALL_BLOCK, Block
from rokade.reading.boundaries import certain_boundary, likely_boundary
from rokade.reading.findings import FINDING_BY_REASON
from rokade.reading.records import RESULTS

LARGEST_GAME = cython.declare(Size, limits.MAX_GAME_SIZE)
KINDS = {
    "move": MOVE_TOKEN,
    "comment": COMMENT_TOKEN,
    "nag": NAG_TOKEN,
    "open": OPEN_TOKEN,
    "close": CLOSE_TOKEN,
}
NUMBERINGS = {"": 0, "resumes": NUMBER_RESUMES, "glued": NUMBER_GLUED}
ENDS: dict[str | None, int] = {
    "resigns": MOVER_LOSES,
    "stalemate": MOVER_STALEMATED,
    None: NO_RESULT,
}
ENDS.update(RESULTS.items())


@cython.final
@cython.cclass
class Batch:
    """The records of one block at a time. Each thread keeps one, and with it its memory."""

    records: Records
    spellings: SpellingsPtr
    boundary: Size  # the next certain one, which is searched for only once
    block = cython.declare(Object, visibility="readonly")

    def __cinit__(self) -> None:
        self.spellings = cython.cast(SpellingsPtr, calloc(1, cython.sizeof(Spellings)))
        if self.spellings == cython.NULL:
            raise MemoryError

    def __dealloc__(self) -> None:
        free(self.spellings)
        release_records(cython.address(self.records))

    def __len__(self) -> int:
        return int(score_count(cython.address(self.records)))

    def scan(self, block: Block, fast_lane: Flag = True) -> None:
        records: RecordsPtr = cython.address(self.records)
        text: bytearray = block.text
        assert text[block.size : block.size + len(PADDING)] == PADDING
        self.block = block
        self.boundary = 0
        records.text = text
        records.size = block.size
        records.is_utf8 = block.encoding is not None
        records.scores.size = records.tags.size = records.tokens.size = records.faults.size = 0
        if block.size > SMALL_BLOCK:
            catch_up(self.spellings)
        place: Place = block.size if block.is_overflow else 0
        while place < records.size:
            if fast_lane:
                with cython.nogil:
                    place = scan_fast(records, self.spellings, place)
            if place < records.size:
                place = scan_loose(self, place)

    @property
    def first_game(self) -> int:
        return int(self.records.first_game)

    def number_from(self, game: int, line: int, column: int) -> None:
        self.records.first_game = game
        self.records.first_line = line
        self.records.first_column = column

    def span(self, index: Count) -> tuple[int, int]:
        """Where a game begins and ends in the block."""
        if not 0 <= index < len(self):
            raise IndexError(index)
        score: ScorePtr = score_at(cython.address(self.records), index)
        return score.start, score.end

    def loose_games(self) -> int:
        return sum(
            [score_at(cython.address(self.records), index).is_loose for index in range(len(self))]
        )


def records_in(batch: Object) -> RecordsPtr:
    checked: Batch = batch
    return cython.address(checked.records)


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def scan_fast(records: RecordsPtr, spellings: SpellingsPtr, place: Place) -> Place:
    """Reads games until one needs the Lark lane."""
    while True:
        place = skip_to_game(records, place)
        if place == records.size:
            return place
        score: ScorePtr = begin_score(records, place)
        if not scan_game(records, score, spellings) or score.end - place > LARGEST_GAME:
            drop_score(records, score)
            return place
        keep_score(records, score)
        place = score.end


@cython.cfunc
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def scan_loose(batch: Batch, place: Place) -> Place:
    from rokade.reading.loose.game import read_loose_game

    records: RecordsPtr = cython.address(batch.records)
    text = batch.block.text
    place = skip_to_game(records, place)
    if batch.boundary <= place:
        batch.boundary = certain_boundary(text, place, records.size) or records.size
    # Reading a little past the limit is enough to know that a game passes it.
    end: Size = min(batch.boundary, place + LARGEST_GAME + 1024)
    game = read_loose_game(text, place, end, records.is_utf8)
    if game is None:
        return end
    if game.end - place > LARGEST_GAME:
        game.refusal = "game-size"
        game.end = likely_boundary(text, place + LARGEST_GAME, records.size) or records.size
    store_game(records, game)
    return int(game.end)


@cython.cfunc
@cython.exceptval(check=True)  # type: ignore[no-untyped-call]
def store_game(records: RecordsPtr, game: Object) -> Void:
    score: ScorePtr = begin_score(records, game.start)
    score.is_loose = True
    score.end = score.moves_end = score.result_end = game.end
    for name, (start, end), (value, value_end) in game.tags:
        known: Count = known_tag(span_of(records, start, end))
        if start == end:
            known = WHITE_TAG if name == "white" else BLACK_TAG
        add_tag(records, score, Tag(start, end, value, value_end, known))
    score.tag_result = ENDS[game.tag_result]
    if game.refusal:
        score.refusal = FINDING_BY_REASON[game.refusal]
    else:
        score.moves_end = score.result_end = game.moves_end
        if game.written:
            score.written_result = ENDS[game.written.result]
            score.result_end = max(game.written.end, game.moves_end)
        score.worded_result = ENDS[game.worded and game.worded.result]
        for item in game.items:
            store_item(records, score, item)
    keep_score(records, score)


@cython.cfunc
@cython.exceptval(check=True)  # type: ignore[no-untyped-call]
def store_item(records: RecordsPtr, score: ScorePtr, item: Object) -> Void:
    if item.kind == "finding":
        finding: Count = FINDING_BY_REASON[item.reason]
        add_token(
            records,
            BROKEN_TOKEN if is_error(finding) else WARNING_TOKEN,
            item.start,
            item.end,
            finding,
        )
        return
    token: TokenPtr = add_token(
        records, KINDS[item.kind], item.start, item.end, min(item.number, MAX_NUMBER)
    )
    score.has_variations |= token.kind == OPEN_TOKEN
    if item.spelling:
        token.numbering = NUMBERINGS[item.numbering]
        pack(cython.address(token.written), item.spelling)
        score.letters |= letters_of(cython.address(token.written))
