"""Reads what the fast lane cannot: a game with tags strictly, and all other text by the search."""

from rokade import limits
from rokade.game.model.block import Block
from rokade.game.model.transcript import Item, Transcript
from rokade.notation.patterns import byte_pattern
from rokade.text.boards import tag_of
from rokade.text.boundaries import LONGEST_NOTE, likely_boundary
from rokade.text.descriptive_games import settle_descriptive
from rokade.text.outline.preface import Article
from rokade.text.positions import positions_in
from rokade.text.segments import Segments
from rokade.text.strict.draft import Draft, LimitError
from rokade.text.strict.tagged import fill_from_tags
from rokade.text.strict.transcript import add_tags, transcript_of
from rokade.text.unplayed import find_unplayed
from rokade.text.untagged import UntaggedReader

_TAG_SECTION = r"(?:\s*<pgn.QUOTED_TAG>)+"


class TextReader:
    """For one block. `prose` forces or forbids notes among the moves, and by default tags do."""

    def __init__(self, block: Block, prose: bool | None, language: str | None) -> None:
        self.article, self._text = Article(block), block.text
        self._prose, self._language = prose, language
        self._under_way: dict[int, UntaggedReader] = {}  # the last one, by the end of its text

    def game_at(self, start: int, end: int) -> Transcript | None:
        """Returns None if there is no game between there and `end`."""
        game = self._game_at(start, end)
        return game and self._settled(game)

    def _settled(self, game: Transcript) -> Transcript:
        find_unplayed(game, self._text)
        settle_descriptive(game, self._text)
        return game

    def _game_at(self, start: int, end: int) -> Transcript | None:
        if tags := byte_pattern(_TAG_SECTION).match(self._text, start, end):
            told = self._prose and self._told_under_tags(start, tags.end(), end)
            return told or self._strictly(start, end)
        reader = self._under_way.get(end)
        if not reader or start < reader.floor or self._text[reader.floor : start].strip():
            reader = self._untagged(start, end)
        if (game := reader.next_game()) or (tags_at := reader.segments.tags_at) == end:
            return game
        return self._strictly(start if tags_at - start <= LONGEST_NOTE else tags_at, end, tags_at)

    def _untagged(self, start: int, end: int) -> UntaggedReader:
        last = self._under_way.get(end)
        positions = last.segments.positions if last else positions_in(self._text, start, end)
        segments = Segments(self._text, start, end, positions)
        self._under_way = {end: UntaggedReader(self.article, segments, self._prose, self._language)}
        return self._under_way[end]

    def _strictly(self, start: int, end: int, tags_at: int = 0) -> Transcript | None:
        draft, segments = Draft(self.article, start), Segments(self._text, start, end, [])
        try:
            fill_from_tags(draft, segments, tags_at)
        except LimitError as error:
            reason, place = error.args
            game = Transcript(start, likely_boundary(self._text, place, end) or end, refusal=reason)
            add_tags(game, draft)
            return game
        return transcript_of(draft) if draft.tags or draft.has_moves else None

    def _told_under_tags(self, start: int, moves: int, end: int) -> Transcript | None:
        head = self._strictly(start, moves)
        variant = (head and tag_of(head, "Variant", self._text)) or "standard"
        if not head or not variant.lower().startswith(("standard", "normal", "from position")):
            return None
        reader = self._untagged(moves, end)
        reader.announce(tag_of(head, "FEN", self._text))
        return _with_tags(reader.next_game(), head)

    def row(self, start: int, moves: int, end: int) -> Transcript:
        """Reads one game, whatever the row holds. The tags before `moves` win over its text."""
        end = start + len(self._text[start:end].rstrip())
        if end - start > limits.MAX_GAME_SIZE:
            return Transcript(start, end, refusal="game-size")
        head = self._strictly(start, moves)
        read = self._strictly if head and head.has_tag("FEN") else self._game_at
        game = None if head and head.is_forfeit else _with_tags(read(moves, end), head)
        game = game or self._strictly(start, end) or Transcript(start, end, moves_end=end)
        if not game.refusal and game.end < end and (other := self._strictly(game.end, end)):
            game.items.append(Item("finding", other.start, other.end, reason="moves-after-result"))
            game.moves_end = end
        game.start, game.end = start, end
        return self._settled(game)


def _with_tags(game: Transcript | None, head: Transcript | None) -> Transcript | None:
    if game and head:
        game.tags = head.tags + [tag for tag in game.tags if not head.has_tag(tag.name)]
        game.tag_result, game.start = head.tag_result or game.tag_result, head.start
    return game
