"""Chooses, game by game, between the strict reading of a text and the reading as prose."""

import re
from typing import NamedTuple

from rokade import limits
from rokade.game.model.block import Block
from rokade.game.model.transcript import Item, Transcript
from rokade.text import signs_of_prose as signs
from rokade.text.boundaries import LONGEST_NOTE, next_tag
from rokade.text.descriptive_games import settle_descriptive
from rokade.text.extent.scores import ProseError
from rokade.text.main_lines import boards_of, main_moves, tag_of
from rokade.text.prose.reader import ProseReader
from rokade.text.prose.stories import Story
from rokade.text.scores import ScoreReader
from rokade.text.unplayed import find_unplayed

_TAG_SECTION = re.compile(rb'(?:\s*\[\s*\w+\s*"[^\n]*?"\s*\])+')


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
        self._text = block.text
        self.scores = ScoreReader(block)
        self._prose = prose
        self._language = language
        self._reader: ProseReader | None = None
        self._ahead: tuple[tuple[int, int], _Strict] | None = None
        self._last: Transcript | None = None

    def game_at(self, start: int, end: int) -> Transcript | None:
        """Returns None if there is no game between there and `end`."""
        game = self._game_at(start, end)
        if game:
            settle_descriptive(game, self._text)
            find_unplayed(game, self._text)
        self._last = game if game and main_moves(game)[:1] else self._last
        return game

    def _game_at(self, start: int, end: int) -> Transcript | None:
        if self._prose is False:
            return self.scores.game_at(start, end)
        if self._prose and (tags := _TAG_SECTION.match(self._text, start, end)):
            return self._under_tags(start, tags.end(), end)
        strict = self._strict(start, end)
        game = strict.game
        is_doubted = strict.has_prose or strict.is_out_of_order or self._prose
        if not is_doubted and (
            not game or game.manner == "tagged" or not self._is_cut_short(game, end)
        ):
            return game
        tag = next_tag(self._text, start + 1, end)
        told = self._told(start, tag or end)
        if game and self._stands(strict, game, told):
            return game
        return told if told or not tag else self._after_text(start, tag, end)

    def _after_text(self, start: int, tag: int, end: int) -> Transcript | None:
        """The text before a tagged game becomes its first comment."""
        game = self.game_at(tag, end)
        if game and tag - start <= LONGEST_NOTE:
            game.items.insert(0, Item("comment", start, tag))
            game.start = start
        return game

    def _told(self, start: int, end: int) -> Transcript | None:
        reader = self._reader
        if not reader or reader.mentions.end != end or start > reader.mentions.done:
            reader = self._reader = ProseReader(self.scores, start, end, self._language)
        story = reader.story_from(start)
        puzzle = self._puzzle(reader, start, story)
        return puzzle or (reader.transcript(story, start) if story else None)

    def _puzzle(self, reader: ProseReader, start: int, story: Story | None) -> Transcript | None:
        """A position without moves is a game, unless it is a picture of a game beside it."""
        if not (positions := reader.positions_before(start, story)):
            return None
        shown = set(boards_of(self._last, self._text) if self._last else ())
        steps = story.path.steps() if story and story.path else []
        shown |= {step.position.fen().split()[0] for step in steps if step.position}
        shown |= {story.fen.split()[0]} if story and story.fen else set()
        position = next((own for own in positions if own.board not in shown), None)
        if not position:
            return None
        return reader.puzzle(start, position, story.first.head if story else reader.mentions.end)

    def _under_tags(self, start: int, moves: int, end: int) -> Transcript | None:
        head = self.scores.game_at(start, moves)
        variant = (head and tag_of(head, "Variant", self._text)) or "standard"
        reader = ProseReader(
            self.scores, moves, next_tag(self._text, moves, end) or end, self._language
        )
        story = head and reader.story_under_tags(tag_of(head, "FEN", self._text))
        if not head or not story or not variant.lower().startswith(("standard", "from position")):
            return self.scores.game_at(start, end)
        return _with_tags(reader.transcript(story, moves), head)

    def _strict(self, start: int, end: int) -> _Strict:
        text = self._text
        while start < end and text[start] in b" \t\r\n":
            start += 1
        if self._ahead and self._ahead[0] == (start, end):
            return self._ahead[1]
        try:
            game = self.scores.game_at(start, end, minds_prose=True)
        except ProseError:
            game, strict = None, _Strict(None, True)
        else:
            strict = self._judged(game, start, end)
        self._ahead = (start, end), strict
        return strict

    def _judged(self, game: Transcript | None, start: int, end: int) -> _Strict:
        text = self._text
        if game is None:
            return _Strict(None, signs.may_tell_game(text, start, end))
        if game.manner == "tagged" or game.refusal:
            return _Strict(game)
        is_solution = bool(
            self._reader and self._reader.solved and self._reader.mentions.end == end
        )
        has_prose = (
            is_solution
            or signs.has_prose(game, text)
            or signs.may_tell_game(text, start, game.start)
        )
        return _Strict(game, has_prose, signs.is_out_of_order(game, text))

    def _is_cut_short(self, game: Transcript, end: int) -> bool:
        """The strict reading takes any move 1 for a new game, also in a note."""
        return not game.refusal and self._strict(game.end, end).has_prose

    def _is_above_puzzle(self, game: Transcript, puzzle: Transcript) -> bool:
        moves, given = main_moves(game), signs.positions_among(game, self._text)
        is_above = bool(moves) and moves[0].start < (given.start if given else puzzle.start)
        return is_above and not signs.is_no_score(game, self._text, False)

    def _stands(self, strict: _Strict, game: Transcript, told: Transcript | None) -> bool:
        """Whether the strict reading stands after all."""
        first = told and next((item.start for item in told.items if item.reason == "prose"), None)
        if told and first is None:
            return self._is_above_puzzle(game, told)
        if not told or (first or 0) >= game.end:
            return not strict.has_prose or not signs.is_no_score(game, self._text, bool(told))
        if strict.has_prose or self._prose:
            return False
        if strict.is_out_of_order:
            # Without a side line, a number that comes again is a slip of the pen.
            is_annotated = any(item.kind == "open" for item in told.items) or told.end < game.end
            return bool(main_moves(told)) and (told.has_fault or not is_annotated)
        return not signs.has_numbered_move(self._text, game.end, told.end) or not main_moves(told)

    def row(self, start: int, moves: int, end: int) -> Transcript:
        """Reads one game, whatever the row holds. The tags before `moves` win over its text."""
        end = start + len(self._text[start:end].rstrip())
        if end - start > limits.MAX_GAME_SIZE:
            return Transcript(start, end, refusal="game-size")
        game = self._in_row(start, moves, end) or Transcript(start, end, moves_end=end)
        if not game.refusal and game.end < end and (other := self.scores.game_at(game.end, end)):
            game.items.append(Item("finding", other.start, other.end, reason="moves-after-result"))
            game.moves_end = end
        game.start, game.end = start, end
        settle_descriptive(game, self._text)
        find_unplayed(game, self._text)
        return game

    def _in_row(self, start: int, moves: int, end: int) -> Transcript | None:
        self._last = None
        if not (head := self.scores.game_at(start, moves) if moves > start else None):
            return self.game_at(start, end)
        read = self.scores.game_at if head.has_tag("FEN") else self.game_at
        own = None if head.is_forfeit else read(moves, end)
        return _with_tags(own, head) if own else self.scores.game_at(start, end)


def _with_tags(game: Transcript, head: Transcript) -> Transcript:
    game.tags = head.tags + [tag for tag in game.tags if not head.has_tag(tag.name)]
    game.tag_result = head.tag_result or game.tag_result
    game.start = head.start
    return game
