"""A replayed game as a Python object."""

from dataclasses import InitVar, dataclass
from functools import cached_property, partial
from typing import Unpack

from rokade.api.board import Board
from rokade.api.edited import batch_of
from rokade.api.excerpts import Excerpt, excerpt_of
from rokade.api.keywords import WriteKeywords
from rokade.api.tree import Line, Move, promote, remove, tree_of
from rokade.diagnostics.diagnostic import Diagnostic, PlacedDiagnostic, by_game
from rokade.game.model.batch import Batch
from rokade.game.model.transcript import escaped
from rokade.game.model.values import fields_of, is_copied_whole
from rokade.pgn.writer import writer_with
from rokade.pipeline.job import Job, ReadOptions
from rokade.pipeline.run import Run
from rokade.storage.decoding import encoding_of


@dataclass(frozen=True)
class Game:
    """The fields are the keys of the JSON Lines report, the tags, and the legal main line.

    >>> from rokade import parse
    >>> game = parse("1. e4 e5 *")
    >>> game.moves.add("2. Pf3")
    >>> game.moves[1].add_variation("c5").comments.append("Sharper is")
    >>> game.pgn().splitlines()[-2]
    '1. e4 e5 ({Sharper is} 1... c5) 2. Nf3 *'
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
        vars(self)["excerpt"] = excerpt

    def _text(self) -> Excerpt:
        """A game that was made by hand, or pickled by the first release, has only its fields."""
        if excerpt := vars(self).get("excerpt"):
            assert isinstance(excerpt, Excerpt)
            return excerpt
        tags = "".join(f'[{name} "{escaped(value)}"]\n' for name, value in self.tags.items())
        text = f"{tags}{' '.join(self.san)} {self.result}".encode()
        return Excerpt(text, "utf-8", ReadOptions(allow_null_moves=True))

    @cached_property
    def moves(self) -> Line:
        """The main line, as a tree. Edits to it show in `pgn` and `board`, and in no field."""
        with self._text().replayed() as (batch, _):
            return tree_of(batch)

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
        board = Board(start.fen(), chess960=start.chess960)
        for move in moves[:ply]:
            board._play(board._read_move(move.uci, allow_null=True))
        return board

    def pgn(self, to: str = "en", **options: Unpack[WriteKeywords]) -> str:
        """As `translate` writes it, with the edits to `tags` and `moves`."""
        writer = writer_with(to, **options)
        excerpt = self._text()
        with excerpt.replayed() as (batch, _):
            tags = fields_of(batch)[0]["tags"]
            is_edited = "moves" in vars(self) and _contents(self.moves) != _contents(tree_of(batch))
            encoding = excerpt.encoding or encoding_of(excerpt.text)
            if tags == self.tags and not is_edited:
                return writer.write(batch).decode(
                    encoding if writer.keep_layout else "utf-8", "replace"
                )
            whole = (
                excerpt.text.decode(encoding, "replace").encode()
                if is_copied_whole(batch, 0)
                else None
            )
        if writer.keep_layout:
            raise ValueError("an edited game has no layout to keep")
        from rokade.text.words import result_in

        result = self.result
        if self.tags.get("Result") != tags.get("Result"):
            result = result_in(self.tags.get("Result", "")) or "*"
        return writer.write(batch_of(self.tags, self.moves, result, self.language, whole)).decode()


def _contents(moves: list[Move]) -> object:
    notes = [getattr(moves, name, None) for name in ("comments", "nags", "unread")]
    return notes, [
        (move.uci, move.comments, move.nags, [*map(_contents, move.variations)]) for move in moves
    ]


def games_in(batch: Batch, diagnostics: list[PlacedDiagnostic], options: ReadOptions) -> list[Game]:
    of_game = by_game(diagnostics)
    first = batch.first_game
    games = []
    for fields in fields_of(batch):
        fields["diagnostics"] = of_game[fields["game"]]
        fields["excerpt"] = excerpt_of(batch, fields["game"] - first, options)
        # A frozen dataclass sets its fields one by one, which takes longer than the replay.
        games.append(object.__new__(Game))
        object.__setattr__(games[-1], "__dict__", fields)
    return games


def games_run(job: Job) -> Run[list[Game]]:
    return Run(job, partial(games_in, options=job.options))
