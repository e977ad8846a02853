"""Chooses, game by game, between the strict reading of a text and the reading as prose."""

import re
from typing import NamedTuple

from rokade import limits
from rokade.engine.snapshot import Snapshot
from rokade.game.model.block import BROKEN_ROW, Block
from rokade.game.model.transcript import Item, Transcript
from rokade.notation.reader import MoveReader
from rokade.text.boundaries import FIRST_MOVE, TAG_START
from rokade.text.games import read_game
from rokade.text.positions import MAY_HOLD_POSITION, positions_in
from rokade.text.prose.reader import ProseReader
from rokade.text.splitter import ProseError
from rokade.text.words import is_miswritten_move

_TAG = re.compile(TAG_START)
_FIRST_MOVE = re.compile(FIRST_MOVE)
_TAG_SECTION = re.compile(rb'(?:\s*\[\s*\w+\s*"[^\n]*?"\s*\])+')
_BROKEN_ROW = re.compile(rb"(not-json|bad-row) ?")
_FEN_TAG = re.compile(rb'(?i)\[FEN\s*"([^"]+)"')
_VARIANT_TAG = re.compile(rb'(?i)\[Variant\s*"(?!standard|from position)')
_FOOTNOTED = re.compile("[1-8+][⁰¹²³⁴-⁹]")
_NUMBERED_MOVE = re.compile(rb"\d\.+ ?[A-Z]?[a-h]?x?[a-h][1-8]")
_ESCAPE = re.compile(rb"(?<![^\r\n])%[^\r\n]*")
_ESCAPE_OR_MOVE = re.compile(
    rb"%s|(%s|%s)" % (_ESCAPE.pattern, _NUMBERED_MOVE.pattern, MAY_HOLD_POSITION.pattern)
)
_IN_SENTENCE = re.compile(rb"(?:^|\s)[a-z]+ \**1\.? ?\Z")


class _Strict(NamedTuple):
    """The strict reading at a place, and what speaks against it."""

    game: Transcript | None
    has_prose: bool = False
    is_out_of_order: bool = False


class TextReader:
    """For one block. `prose` forces or forbids that reading, and by default tags forbid it."""

    def __init__(
        self, block: Block, prose: bool | None = None, language: str | None = None
    ) -> None:
        self._block = block
        self._prose = prose
        self._language = language
        self._reader: ProseReader | None = None
        self._ahead: tuple[tuple[int, int], _Strict] | None = None

    def game_at(self, start: int, end: int) -> Transcript | None:
        """None if there is no game between there and `end`."""
        if self._prose is False:
            return read_game(self._block, start, end)
        if self._prose and (tags := _TAG_SECTION.match(self._block.text, start, end)):
            return self._under_tags(start, tags.end(), end)
        strict = self._strict(start, end)
        game = strict.game
        is_doubted = strict.has_prose or strict.is_out_of_order or self._prose
        if not is_doubted and (
            not game or game.manner == "tagged" or not self._is_cut_short(game, end)
        ):
            return game
        tag = _TAG.search(self._block.text, start + 1, end)
        told = self._told(start, tag.start() if tag else end)
        if game and self._is_better(strict, game, told):
            return game
        if told or not tag:
            return told
        later = self.game_at(tag.start(), end)
        if later:  # the text before it becomes its first comment
            later.items.insert(0, Item("comment", start, tag.start()))
            later.start = start
        return later

    def _told(self, start: int, end: int) -> Transcript | None:
        reader = self._reader
        if not reader or reader.mentions.end != end or start > reader.mentions.done:
            reader = self._reader = ProseReader(self._block, start, end, self._language)
        story = reader.story_from(start)
        return reader.transcript(story, start) if story else None

    def _under_tags(self, start: int, moves: int, end: int) -> Transcript | None:
        head = read_game(self._block, start, moves)
        tag = _TAG.search(self._block.text, moves, end)
        fen = _FEN_TAG.search(self._block.text, start, moves)
        reader = ProseReader(self._block, moves, tag.start() if tag else end, self._language)
        story = reader.story_under_tags(fen[1].decode(errors="replace") if fen else None)
        if not head or not story or _VARIANT_TAG.search(self._block.text, start, moves):
            return read_game(self._block, start, end)
        return _with_tags(reader.transcript(story, moves), head)

    def _strict(self, start: int, end: int) -> _Strict:
        text = self._block.text
        while start < end and text[start] in b" \t\r\n":
            start += 1
        if self._ahead and self._ahead[0] == (start, end):
            return self._ahead[1]
        try:
            game = read_game(self._block, start, end, minds_prose=True)
            if game is None:
                strict = _Strict(None, _may_tell_game(text, start, end))
            elif game.manner == "tagged" or game.refusal:
                strict = _Strict(game)
            else:
                strict = _Strict(game, self._has_prose(game), self._is_out_of_order(game))
        except ProseError:
            strict = _Strict(None, True)
        self._ahead = (start, end), strict
        return strict

    def _is_cut_short(self, game: Transcript, end: int) -> bool:
        """The strict reading takes any move 1 for a new game, also in a note."""
        return not game.refusal and self._strict(game.end, end).has_prose

    def _positions(self, game: Transcript) -> range:
        """Where start positions lie. One in braces, or in a comment among the moves, is none."""
        text = self._block.text
        if not MAY_HOLD_POSITION.search(text, game.start, game.end):
            return range(0)
        moves, own = _main_moves(game), text[game.start : game.end]
        for item in game.items:
            is_among_moves = moves and moves[0].start < item.start < moves[-1].start
            openers = b"{;" if is_among_moves else b"{"
            if item.kind == "comment" and text[item.start - 1] in openers:
                start, end = item.start - game.start, item.end - game.start
                own[start:end] = b"|" * (end - start)
        bare = _ESCAPE.sub(lambda line: b"|" * len(line[0]), own)
        words = bare.decode(errors="surrogateescape")
        if not (found := list(positions_in(words))):
            return range(0)
        first, last = (
            game.start + len(words[:place].encode(errors="surrogateescape"))
            for place in (found[0].start, found[-1].end)
        )
        return range(first, last)

    def _has_prose(self, game: Transcript) -> bool:
        text = self._block.text
        if self._positions(game):
            return True
        moves = _main_moves(game)
        if moves and _IN_SENTENCE.search(
            text, max(game.start, moves[0].start - 40), moves[0].start
        ):
            return True
        words, has_errors = 0, any(item.reason == "unknown-word" for item in game.items)
        for item in game.items:
            if item.reason == "stray-text" and text[item.start] not in b"([":
                return True
            is_aside = item.kind == "comment" and text[item.start - 1] != ord("{")
            if is_aside and has_errors and _NUMBERED_MOVE.search(text, item.start, item.end):
                return True
            if item.reason == "moves-after-result" and not item.number and game.worded_result:
                return True
            if item.reason == "unknown-word":
                word = text[item.start : item.end].decode(errors="replace")
                words += len(word) * (
                    word.strip("\"'“”:").isalpha() and not is_miswritten_move(word)
                )
                words += 5 * bool(_FOOTNOTED.search(word))
        return words > 4

    def _is_out_of_order(self, game: Transcript) -> bool:
        """Without a word between them, numbers may still go back, or start in mid-game."""
        text, moves = self._block.text, _main_moves(game)
        if any(
            item.kind == "comment"
            and text[item.start - 1] == ord(";")
            and _NUMBERED_MOVE.search(text, item.start, item.end)
            for item in game.items
        ):
            return True
        numbered = {
            ply: 2 * move.number + (move.numbering == "resumes")
            for ply, move in enumerate(moves, 2)
            if move.number and move.numbering != "glued"
        }
        plies = list(numbered.values())
        if plies == list(numbered) and not any(item.reason for item in game.items):
            return False
        steps = [later - ply for ply, later in zip([1, *plies], plies, strict=False)]
        is_after_result = any(item.reason == "moves-after-result" for item in game.items)
        is_odd = any(not 0 < step <= 6 for step in steps) or (steps and steps[0] > 1)
        return bool(is_odd) and (is_after_result or not _is_legal(moves))

    def _is_better(self, strict: _Strict, game: Transcript, told: Transcript | None) -> bool:
        """Whether the strict reading stands after all."""
        moves = _main_moves(game)
        told_from = (
            next(item.start for item in told.items if item.reason == "prose") if told else None
        )
        if told_from is None or told_from >= game.end:
            if not strict.has_prose:
                return True
            unknown = sum(item.reason == "unknown-word" for item in game.items)
            is_quoted = (
                told
                and moves
                and _IN_SENTENCE.search(
                    self._block.text, max(game.start, moves[0].start - 40), moves[0].start
                )
            )
            is_numbered = any(move.number for move in moves)
            opens_text = not told and _FIRST_MOVE.match(self._block.text, game.start)
            is_sentence = not opens_text and (
                unknown >= len(moves) or (is_numbered and unknown > 1)
            )
            given = self._positions(game)
            # A list of pieces reads as moves. Any other move, or a result, makes it a game.
            is_score = game.printed_result or any(move.start not in given for move in moves)
            is_position = given and (told or not is_score)
            return not (is_sentence or is_quoted or is_position)
        assert told
        if strict.has_prose or self._prose:
            return False
        if strict.is_out_of_order:
            # Without a side line, a number that comes again is a slip of the pen.
            is_annotated = any(item.kind == "open" for item in told.items) or told.end < game.end
            return bool(_main_moves(told)) and (told.has_fault or not is_annotated)
        has_more = _NUMBERED_MOVE.search(self._block.text, game.end, told.end)
        return not has_more or not _main_moves(told)

    def row(self, start: int, moves: int, end: int) -> Transcript:
        """One game, whatever the row holds. The tags before `moves` win over what its text says."""
        block = self._block
        end = start + len(block.text[start:end].rstrip())
        if end - start > limits.MAX_GAME_SIZE:
            return Transcript(start, end, refusal="game-size")
        if block.text.startswith(mark := BROKEN_ROW.encode(), moves) and (
            found := _BROKEN_ROW.match(block.text, moves + len(mark))
        ):
            fault = Item("finding", min(found.end(), end), end, reason=found[1].decode())
            return Transcript(start, end, items=[fault], moves_end=end)
        head = read_game(block, start, moves) if moves > start else None
        own = None
        if head and not head.is_forfeit:
            own = read_game(block, moves, end) if head.has_tag("FEN") else self.game_at(moves, end)
        game = (
            own
            or (read_game(block, start, end) if head else self.game_at(start, end))
            or Transcript(start, end, moves_end=end)
        )
        if head and own:
            game = _with_tags(own, head)
        if not game.refusal and game.end < end and (other := read_game(block, game.end, end)):
            game.items.append(Item("finding", other.start, other.end, reason="moves-after-result"))
            game.moves_end = end
        game.start, game.end = start, end
        return game


def _may_tell_game(text: bytearray, start: int, end: int) -> bool:
    """A numbered move, or a position that moves may follow. Lines with % are for programs."""
    return any(found[1] for found in _ESCAPE_OR_MOVE.finditer(text, start, end))


def _with_tags(game: Transcript, head: Transcript) -> Transcript:
    game.tags = head.tags + [tag for tag in game.tags if not head.has_tag(tag.name)]
    game.tag_result = head.tag_result or game.tag_result
    game.start = head.start
    return game


def _main_moves(game: Transcript) -> list[Item]:
    moves, depth = [], 0
    for item in game.items:
        depth += (item.kind == "open") - (item.kind == "close")
        if item.written and not depth and "JOINS" not in item.written.marks:
            moves.append(item)
    return moves


def _is_legal(moves: list[Item]) -> bool:
    position, read = Snapshot(), MoveReader()
    for item in moves:
        assert item.written
        if not (move := read(position, item.written)):
            return False
        position = position.after(move)
    return True
