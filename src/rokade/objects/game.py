"""A replayed game as a Python object."""

from copy import copy
from dataclasses import InitVar, dataclass
from functools import cached_property
from typing import Any, Unpack

from rokade.diagnostics.diagnostic import Diagnostic, PlacedDiagnostic, by_game
from rokade.game.model.batch import Batch
from rokade.game.model.transcript import escaped
from rokade.game.model.values import fields_of, is_copied_whole
from rokade.objects.board import Board
from rokade.objects.edited import batch_of, writable_tags
from rokade.objects.excerpts import Excerpt, excerpt_of
from rokade.objects.tree import Line, Move, promote, remove, tree_of
from rokade.pgn.writer import writer_with
from rokade.pipeline.job import ReadOptions
from rokade.pipeline.keywords import WriteKeywords

# The fields that follow from the moves, and the tags that have a say in them.
_FOLLOWING = (
    "valid",
    "plies",
    "final_fen",
    "result",
    "ending",
    "draw_reason",
    "diagnostics",
    "san",
    "uci",
)
_TELLING_TAGS = ("Result", "FEN", "SetUp", "Variant", "Termination")


@dataclass(frozen=True)
class Game:
    """Holds the keys of the JSON Lines report, the tags, and the legal main line.

    Edits to `tags` and `moves` show in all the fields.

    >>> from rokade import parse
    >>> game = parse("1. e4 e5 *")
    >>> game.moves.add("2. Pf3")
    >>> game.moves[1].add_variation("c5").comments.append("Sharper is")
    >>> game.pgn().splitlines()[-2]
    '1. e4 e5 ({Sharper is} 1... c5) 2. Nf3 *'
    >>> game.san
    ['e4', 'e5', 'Nf3']
    """

    source: str
    game: int
    line: int
    valid: bool | None
    language: str
    plies: int
    final_fen: str | None
    result: str
    ending: str | None
    draw_reason: str | None
    diagnostics: list[Diagnostic]
    tags: dict[str, str]
    san: list[str]
    uci: list[str]
    excerpt: InitVar[Excerpt | None] = None  # no field, so that `asdict` leaves it out

    def __post_init__(self, excerpt: Excerpt | None) -> None:
        vars(self).update(excerpt=excerpt, _read_tags=dict(self.tags))

    def _text(self) -> Excerpt:
        """A game that was made by hand has only its fields."""
        if excerpt := vars(self).get("excerpt"):
            assert isinstance(excerpt, Excerpt)
            return excerpt
        tags = "".join(
            f'[{name} "{escaped(value)}"]\n' for name, value in vars(self)["_read_tags"].items()
        )
        text = f"{tags}{' '.join(vars(self)['san'])} {vars(self)['result']}".encode()
        return Excerpt(text, ReadOptions(allow_null_moves=True))

    @cached_property
    def moves(self) -> Line:
        """The main line, as a tree. It is built when it is first used."""
        with self._text().replayed() as (batch, _):
            line = tree_of(batch)
        vars(self)["_read_moves"] = _contents(line)
        return line

    def _edited_moves(self) -> object:
        """Returns None if they are as they were read."""
        attrs = vars(self)
        contents = _contents(attrs["moves"]) if "moves" in attrs else None
        return None if contents == attrs.get("_read_moves") else contents

    def _fields(self) -> dict[str, Any]:
        attrs = vars(self)
        if "moves" not in attrs and attrs["tags"] == attrs["_read_tags"]:
            return attrs
        read_tags, tags = ([*map(attrs[key].get, _TELLING_TAGS)] for key in ("_read_tags", "tags"))
        state = tags, self._edited_moves()
        if state == (read_tags, None):
            return attrs
        if attrs.get("_state") != state:
            batch, diagnostics = self._edited_batch()
            fields = fields_of(batch)[0] | {"diagnostics": [one.diagnostic for one in diagnostics]}
            attrs.update(_state=state, _edited=fields)
        edited: dict[str, Any] = attrs["_edited"]
        return edited

    def _edited_batch(self) -> tuple[Batch, list[PlacedDiagnostic]]:
        attrs, excerpt = vars(self), self._text()
        with excerpt.replayed() as (batch, _):
            whole = excerpt.text if is_copied_whole(batch, 0) else None
            stated = fields_of(batch)[0]["tags"].get("Result")
        result = attrs["result"]
        if self.tags.get("Result") != stated:
            result = self.tags.get("Result", "*")
        elif not stated and (result == "*" or attrs["ending"] in ("checkmate", "stalemate")):
            result = None  # the board decides
        return batch_of(self.tags, self.moves, result, self.language, whole)

    def promote(self, variation: Line) -> None:
        """Swaps `variation` with the line that it branches from."""
        promote(self.moves, variation)

    def remove(self, part: Line | Move) -> None:
        """A variation, or a move with all that follows it in its line."""
        remove(self.moves, part)

    def board(self, ply: int | None = None) -> Board:
        """With its history, after that many plies of the main line: by default all."""
        moves, start = self.moves, self.moves._start
        if start is None:
            raise ValueError("this game has no start position")
        if not 0 <= (ply or 0) <= len(moves):
            raise ValueError(f"the game has {len(moves)} legal plies, so there is no ply {ply}")
        board = Board(start.fen(), chess960=start.chess960, variant=start.variant)
        for move in moves[:ply]:
            board._play(board._read_move(move.uci, allow_null=True))
        return board

    def pgn(self, to: str = "en", **options: Unpack[WriteKeywords]) -> str:
        """As `translate` writes it, with the edits to `tags` and `moves`."""
        writer = writer_with(to, **options)
        with self._text().replayed() as (batch, _):
            read_tags = fields_of(batch)[0]["tags"]
            edited_moves = self._edited_moves()
            if read_tags == self.tags and not edited_moves:
                return writer.write(batch).decode(errors="replace")
            is_redone = writer.keep_layout or is_copied_whole(batch, 0) or edited_moves
            if not (is_redone or _tell_otherwise(read_tags, self.tags)):
                batch.retag(0, writable_tags(self.tags))
                return writer.write(batch).decode(errors="replace")
        if writer.keep_layout:
            raise ValueError("an edited game has no layout to keep")
        return writer.write(self._edited_batch()[0]).decode()


def _tell_otherwise(tags: dict[str, str], others: dict[str, str]) -> bool:
    """Whether the moves or the result may mean something else under `others`."""
    changed = [name for name in tags | others if tags.get(name) != others.get(name)]
    return any(name.lower() == tag.lower() for name in changed for tag in _TELLING_TAGS)


def _following_field(name: str) -> property:
    def get(game: Game) -> Any:
        return game._fields()[name]

    return property(get, lambda game, value: vars(game).update({name: value}))


for _name in _FOLLOWING:
    setattr(Game, _name, _following_field(_name))


def _contents(moves: list[Move]) -> object:
    notes = [copy(getattr(moves, name, None)) for name in ("comments", "nags", "unread")]
    return notes, [
        (move.uci, [*move.comments], [*move.nags], [*map(_contents, move.variations)])
        for move in moves
    ]


def games_in(batch: Batch, diagnostics: list[PlacedDiagnostic], options: ReadOptions) -> list[Game]:
    of_game = by_game(diagnostics)
    first = batch.first_game
    games = []
    for fields in fields_of(batch):
        fields["diagnostics"] = of_game[fields["game"]]
        fields["_read_tags"] = fields["tags"].copy()
        fields["excerpt"] = excerpt_of(batch, fields["game"] - first, options)
        # A frozen dataclass sets its fields one by one, which takes longer than the replay.
        games.append(object.__new__(Game))
        object.__setattr__(games[-1], "__dict__", fields)
    return games
