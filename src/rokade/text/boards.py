"""Asks a transcript for its tags, moves and boards, for choices that are made before replay."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from rokade.engine.snapshot import FenError, Snapshot
from rokade.engine.variants.names import VARIANT_NAMES, VARIANTS, squeezed
from rokade.game.model.transcript import Item, Transcript
from rokade.notation.languages import LANGUAGES, Language
from rokade.notation.reader import thread_reader
from rokade.notation.written_move import WrittenMove
from rokade.text.search.mention import Mention

Moves = Sequence[WrittenMove | None]


def items_of_line(items: list[Item], start: int = 0) -> Iterator[tuple[int, Item]]:
    """With their places. Of a variation it gives only the bracket that opens it."""
    depth = 0
    for place in range(start, len(items)):
        if not depth and items[place].kind == "close":
            return
        yield from () if depth else [(place, items[place])]
        depth += (items[place].kind == "open") - (items[place].kind == "close")


def main_moves(game: Transcript) -> list[WrittenMove]:
    moves = (item.written for _, item in items_of_line(game.items) if item.kind == "move")
    return [move for move in moves if move and "JOINS" not in move.marks]


def likeliest_language(letters: Counter[str]) -> Language:
    """The one that has most of them. Of equals the first, and so English or Dutch."""
    return max(LANGUAGES.values(), key=lambda it: sum(filter(None, map(letters.get, it.alphabet))))


def positions_along(moves: Moves, fen: str | None, variant: str = "") -> list[Snapshot]:
    """Returns the start, and the position after each move for as long as they are legal."""
    positions, rules = [], VARIANT_NAMES[VARIANTS.get(squeezed(variant), 0)]
    is_chess960 = bool(fen) and ("960" in variant or "isch" in variant)
    language = likeliest_language(Counter(one.letter or one.promotion for one in moves if one))
    with suppress(FenError):
        positions.append(Snapshot(fen or None, is_chess960, rules))
        for written in moves:
            if not written or not (move := thread_reader(language.code)(positions[-1], written)):
                break
            positions.append(positions[-1].after(move))
    return positions


def legal_plies(run: Sequence[Mention], fen: str | None = None) -> int:
    return max(0, len(positions_along([mention.written for mention in run], fen)) - 1)


def tag_of(game: Transcript, name: str, text: bytearray) -> str:
    value = next((tag.value for tag in game.tags if tag.name.lower() == name.lower()), "")
    return text[value[0] : value[1]].decode(errors="replace") if isinstance(value, tuple) else value


def boards_of(game: Transcript, text: bytearray) -> list[str]:
    fen, variant = tag_of(game, "FEN", text), tag_of(game, "Variant", text)
    return [one.fen().split()[0] for one in positions_along(main_moves(game), fen, variant)]
