"""The variants by name, in the order of `Variant` in `boards.pxd`, with their start positions."""

import re

STARTING_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
STARTS = {
    "Standard": STARTING_FEN,
    "Crazyhouse": STARTING_FEN,
    "Atomic": STARTING_FEN,
    "Antichess": STARTING_FEN.replace("KQkq", "-"),
    "Horde": "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1",
    "King of the Hill": STARTING_FEN,
    "Three-check": STARTING_FEN,
    "Racing Kings": "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1",
}
VARIANT_NAMES = list(STARTS)
_SHORT = {"zh": 1, "crazy": 1, "atom": 2, "anti": 3, "koth": 5, "3check": 6, "racing": 7}


def squeezed(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


# By their spellings without spaces, signs or capitals.
VARIANTS = {squeezed(name): number for number, name in enumerate(VARIANT_NAMES)} | _SHORT
VARIANTS |= {f"{name}chess": number for name, number in VARIANTS.items()}


def variant_named(name: str) -> int:
    if squeezed(name) not in VARIANTS:
        raise ValueError(f"unknown variant {name!r}; choose from {', '.join(VARIANT_NAMES)}")
    return VARIANTS[squeezed(name)]
