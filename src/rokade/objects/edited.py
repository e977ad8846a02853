"""Takes an edited game back into records, for the one writer."""

import re
from collections.abc import Mapping

from rokade import limits
from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.engine.pieces import Piece
from rokade.engine.snapshot import LegalMove
from rokade.game.model.batch import Batch
from rokade.game.model.block import block_of
from rokade.game.model.transcript import Item, StatedResult, TagPair, Transcript, escaped
from rokade.notation.languages import FIGURINES, PIECES
from rokade.notation.written_move import Form, WrittenMove
from rokade.objects.excerpts import replay
from rokade.objects.tree import Line, Move, branches, tree_of
from rokade.pgn.tag_text import check_tag_name, tag_section_end
from rokade.pipeline.job import ReadOptions

_FIGURINE = dict(zip((*PIECES, Piece.PAWN), FIGURINES, strict=True))


def _spelling(move: Move) -> WrittenMove:
    """In figurines, which mean the same in any language, and with its origin in full."""
    if not move._played:
        raise ValueError(
            f"{move.san} is not from a game; use add() or add_variation() to make moves"
        )
    played = LegalMove(move._played)
    if played.is_null or played.is_castling:
        return WrittenMove(
            Form.NULL if played.is_null else Form.KINGSIDE if played.is_kingside else Form.QUEENSIDE
        )
    rank, file = divmod(played.origin, 8)
    if played.is_drop:
        return WrittenMove(Form.DROP, _FIGURINE[played.piece], file=file, rank=rank)
    promotion = _FIGURINE[Piece(played.promotion)] if played.promotion else ""
    target = played.destination
    return WrittenMove(
        Form.PLAIN,
        _FIGURINE[played.piece],
        file,
        rank,
        target % 8,
        target // 8,
        promotion=promotion,
    )


def writable_tags(tags: Mapping[str, object]) -> dict[str, str]:
    for name in tags:
        check_tag_name(name)
    return {
        name: re.sub("[\r\n]", " ", str(value)) for name, value in tags.items() if value is not None
    }


class _Transcriber:
    def __init__(self, tags: Mapping[str, str]) -> None:
        self.text = bytearray()
        self.game = Transcript(0, 0)
        for name, value in writable_tags(tags).items():
            self.put(f'[{name} "')
            self.game.tags.append(TagPair(name, self.put(escaped(value))))
            self.put('"]\n')
        self.put("\n")

    def put(self, text: str) -> tuple[int, int]:
        start = len(self.text)
        self.text += text.encode(errors="replace")
        return start, len(self.text)

    def put_notes(self, part: Line | Move) -> None:
        if isinstance(part.comments, str):
            raise ValueError("comments are a list of texts")
        for nag in part.nags:
            if not 0 <= nag < 1000:
                raise ValueError(f"{nag!r} is no NAG")
            self.game.items.append(Item("nag", *self.put(" "), nag))
        self.game.items += [Item("comment", *self.put(comment)) for comment in part.comments]

    def put_line(self, moves: list[Move], depth: int = 0) -> None:
        if depth > limits.MAX_DEPTH:
            raise ValueError(f"variations are nested deeper than {limits.MAX_DEPTH}")
        line = moves if isinstance(moves, Line) else Line(moves)
        items = self.game.items
        self.put_notes(line)
        for move in line:
            items += [Item("comment", *self.put(comment)) for comment in move._lead[0]]
            items.append(Item("move", *self.put(move.san), written=_spelling(move)))
            items += [Item("nag", *self.put(" "), nag) for nag in move._lead[1]]
            self.put_notes(move)
            for variation in move.variations:
                if variation or (isinstance(variation, Line) and variation.unread):
                    items.append(Item("open", *self.put("(")))
                    self.put_line(variation, depth + 1)
                    items.append(Item("close", *self.put(")")))
        if line.unread:
            items.append(
                Item("comment", *self.put(line._fault._replace(text=line.unread).comment()))
            )


def batch_of(
    tags: Mapping[str, str], moves: Line, result: str | None, language: str, whole: bytes | None
) -> tuple[Batch, list[PlacedDiagnostic]]:
    """`whole` is the text, in UTF-8, of a game whose moves were not read."""
    from rokade.text.results import is_forfeit, result_in
    from rokade.text.unplayed import find_unplayed

    transcriber = _Transcriber(tags)
    game = transcriber.game
    if whole is None:
        transcriber.put_line(moves)
    else:
        transcriber.text += whole[tag_section_end(whole) :].lstrip()
        game.refusal = "spellings"  # any refusal has the writer copy the text
    game.end = game.moves_end = len(transcriber.text)
    stated = tags.get("Result", "")
    game.tag_result = result_in(stated)
    if result is not None:
        game.printed_result = StatedResult(result_in(result) or "*", game.end, game.end)
    game.is_forfeit = bool(game.tag_result) and is_forfeit(stated)
    find_unplayed(game, transcriber.text)
    batch = Batch()
    batch.begin(block_of(transcriber.text))
    batch.add(game)
    diagnostics = replay(batch, ReadOptions(language, allow_null_moves=True))
    errors = [placed.diagnostic for placed in diagnostics if placed.diagnostic.severity == "error"]
    if errors and whole is None and len([*branches(tree_of(batch))]) < len([*branches(moves)]):
        raise ValueError(f"the edited game cannot be played: {errors[0].message}")
    return batch, diagnostics
