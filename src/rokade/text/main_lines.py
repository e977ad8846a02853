"""Plays the main line of a transcript, for choices that are made before replay."""

from contextlib import suppress

from rokade.engine.snapshot import FenError, Snapshot
from rokade.engine.variants.names import VARIANT_NAMES, VARIANTS, squeezed
from rokade.game.model.transcript import Item, Transcript
from rokade.notation.reader import MoveReader


def main_moves(game: Transcript) -> list[Item]:
    moves, depth = [], 0
    for item in game.items:
        depth += (item.kind == "open") - (item.kind == "close")
        if item.kind == "move" and item.written and not depth and "JOINS" not in item.written.marks:
            moves.append(item)
    return moves


def positions_after(moves: list[Item], fen: str | None = None, variant: str = "") -> list[Snapshot]:
    """Returns the start, and the position after each move for as long as they are legal."""
    positions, read = [], MoveReader()
    with suppress(FenError):
        positions.append(
            Snapshot(fen or None, variant=VARIANT_NAMES[VARIANTS.get(squeezed(variant), 0)])
        )
        for item in moves:
            if not item.written or not (move := read(positions[-1], item.written)):
                break
            positions.append(positions[-1].after(move))
    return positions


def tag_of(game: Transcript, name: str, text: bytearray) -> str | None:
    value = next((tag.value for tag in game.tags if tag.name.lower() == name.lower()), None)
    return text[value[0] : value[1]].decode(errors="replace") if isinstance(value, tuple) else value


def boards_of(game: Transcript, text: bytearray) -> list[str]:
    positions = positions_after(
        main_moves(game), tag_of(game, "FEN", text), tag_of(game, "Variant", text) or ""
    )
    return [position.fen().partition(" ")[0] for position in positions]
