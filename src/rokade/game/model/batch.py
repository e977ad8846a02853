"""The records of one block, as Python holds them."""

import cython
from cython import address, cast, declare, sizeof
from cython.cimports.libc.string import memset
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Count, Object, Text, Void
from cython.cimports.rokade.engine.bitboards import bit
from cython.cimports.rokade.game.headers import tags
from cython.cimports.rokade.game.model import findings, records as game_records
from cython.cimports.rokade.game.model.findings import Cause
from cython.cimports.rokade.game.model.games import GameRecordPtr, Manner, Verdict
from cython.cimports.rokade.game.model.outcomes import Result
from cython.cimports.rokade.game.model.records import Landmark, LandmarkPtr, Records, RecordsPtr
from cython.cimports.rokade.game.model.tag_names import Tag
from cython.cimports.rokade.game.model.tokens import MAX_NUMBER, NumberStyle, TokenKind, TokenPtr
from cython.cimports.rokade.notation import packed_move as packed_moves
from cython.cimports.rokade.notation.packed_move import PackedMove

from rokade.game.model.block import PADDING, Block
from rokade.game.model.findings import CAUSE_BY_REASON
from rokade.game.model.records import RESULTS
from rokade.game.model.transcript import Transcript, escaped
from rokade.notation.languages import ALPHABET

KINDS = {
    "move": TokenKind.MOVE,
    "comment": TokenKind.COMMENT,
    "nag": TokenKind.NAG,
    "open": TokenKind.OPEN,
    "close": TokenKind.CLOSE,
    "unplayed": TokenKind.UNPLAYED,
}
MANNERS = {
    "tagged": Manner.TAGGED,
    "typed": Manner.TYPED,
    "columns": Manner.IN_COLUMNS,
    "prose": Manner.IN_PROSE,
}
NUMBERINGS = {"": 0, "resumes": NumberStyle.RESUMES, "glued": NumberStyle.GLUED}
STATED_RESULTS: dict[str | None, int] = {
    "resigns": Result.MOVER_LOSES,
    "stalemate": Result.MOVER_STALEMATED,
    None: Result.NO_RESULT,
}
STATED_RESULTS.update(RESULTS.items())


@cython.final
@cython.cclass
class Batch:
    """It takes one block after another, and keeps its memory."""

    records: Records
    block = declare(Object, visibility="readonly")
    transcripts = declare(Object, visibility="readonly")  # by game, unless the fast lane read it

    def __dealloc__(self) -> None:
        game_records.release_records(address(self.records))

    def __len__(self) -> int:
        return int(game_records.game_count(address(self.records)))

    def begin(self, block: Block) -> None:
        records: RecordsPtr = address(self.records)
        text: bytearray = block.text
        assert text[block.size : block.size + len(PADDING)] == PADDING
        self.block = block
        records.text = text
        records.size = block.size
        landmarks: bytes = block.document.landmarks if block.document else b""
        records.landmarks = cast(LandmarkPtr, cast(Text, landmarks))
        records.landmark_count = len(landmarks) // sizeof(Landmark)
        self.transcripts = {}
        records.is_table = block.rows is not None
        records.games.size = records.tags.size = records.tokens.size = records.findings.size = 0
        # Memory counts only once it is used, and growing by steps would leave the old steps behind.
        buffer.reserve(address(records.tokens), 3 * block.size)
        buffer.reserve(address(records.games), block.size // 2)

    @property
    def first_game(self) -> int:
        return int(self.records.first_game)

    def number_from(self, game: int, line: int, column: int) -> None:
        self.records.first_game = game
        self.records.first_line = line
        self.records.first_column = column

    def pass_over(self, count: Count) -> None:
        """The first games are neither replayed nor counted."""
        index: Count
        for index in range(count):
            game_records.record_at(address(self.records), index).verdict = Verdict.UNCOUNTED

    def span(self, index: Count) -> tuple[int, int]:
        """Where a game begins and ends in the block."""
        if not 0 <= index < len(self):
            raise IndexError(index)
        record: GameRecordPtr = game_records.record_at(address(self.records), index)
        return record.start, record.end

    def loose_games(self) -> int:
        return sum(
            [
                game_records.record_at(address(self.records), index).is_loose
                for index in range(len(self))
            ]
        )

    def out_of_order(self) -> list[int]:
        """The games whose tokens need not be in the order of their text."""
        told = self.transcripts.items()
        return [index for index, game in told if MANNERS[game.manner] >= Manner.IN_COLUMNS]

    def add(self, game: Transcript) -> None:
        records: RecordsPtr = address(self.records)
        record: GameRecordPtr = game_records.begin_record(records, game.start)
        record.is_loose, record.manner = True, MANNERS[game.manner]
        self.transcripts[len(self)] = game
        record.end = record.moves_end = record.result_end = game.end
        self.add_tags(record, game.tags)
        record.tag_result = STATED_RESULTS[game.tag_result]
        record.is_forfeit = game.is_forfeit
        if game.refusal:
            record.refusal = CAUSE_BY_REASON[game.refusal]
        else:
            record.moves_end = record.result_end = game.moves_end
            if game.printed_result:
                record.written_result = STATED_RESULTS[game.printed_result.result]
                record.result_end = max(game.printed_result.end, game.moves_end)
            record.worded_result = STATED_RESULTS[
                game.worded_result.result if game.worded_result else None
            ]
            for item in game.items:
                add_item(records, record, item)
            for letter in game.implied_letters:
                record.letters |= bit(ALPHABET.index(letter))
        game_records.keep_record(records, record)

    @cython.cfunc
    def add_tags(self, record: GameRecordPtr, pairs: Object) -> Object:
        records: RecordsPtr = address(self.records)
        for name, value in pairs:
            start, end = self.annex(name.encode())
            if isinstance(value, str):
                value = self.annex(escaped(value).encode(errors="replace"))
            known: Count = tags.known_tag(game_records.span_of(records, start, end))
            game_records.add_tag(records, record, Tag(start, end, value[0], value[1], known))

    def retag(self, index: Count, pairs: dict[str, str]) -> None:
        """Gives a replayed game other tags, to be written with."""
        record: GameRecordPtr = game_records.record_at(address(self.records), index)
        record.first_tag, record.tag_count = self.records.tags.size // sizeof(Tag), 0
        memset(record.known_tags, 0, sizeof(record.known_tags))
        self.add_tags(record, pairs.items())

    def annex(self, addition: bytes) -> tuple[int, int]:
        """Puts text behind the block's own, where records can point to it."""
        text: bytearray = self.block.text
        start = len(text)
        text += addition + PADDING
        self.records.text = text
        return start, start + len(addition)


def records_in(batch: Object) -> RecordsPtr:
    checked: Batch = batch
    return address(checked.records)


@cython.cfunc
@cython.exceptval(check=True)  # type: ignore[no-untyped-call]
def add_item(records: RecordsPtr, record: GameRecordPtr, item: Object) -> Void:
    if item.kind == "finding":
        cause: Cause = CAUSE_BY_REASON[item.reason]
        fault: TokenPtr = game_records.add_token(
            records,
            TokenKind.BROKEN if findings.is_error(cause) else TokenKind.WARNING,
            item.start,
            item.end,
            cause,
        )
        memset(address(fault.written), 0, sizeof(PackedMove))
        if item.written:
            packed_moves.pack(address(fault.written), item.written)
        return
    token: TokenPtr = game_records.add_token(
        records, KINDS[item.kind], item.start, item.end, min(item.number, MAX_NUMBER)
    )
    record.has_variations |= token.kind == TokenKind.OPEN
    if item.written:
        token.numbering = NUMBERINGS[item.numbering]
        packed_moves.pack(address(token.written), item.written)
        record.letters |= packed_moves.letters_of(address(token.written))
