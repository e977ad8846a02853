"""What each clue weighs. The score of a reading is the sum over the clues of its steps."""
# mypy: disable-error-code="attr-defined"

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import cython
from cython.cimports.rokade.engine import bitboards
from cython.cimports.rokade.text.search.clues import Clues

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
CLUE_NAMES = [member.name.lower() for member in globals()["Clue"]]


class Weights:
    def __init__(self, table: Mapping[str, Any]) -> None:
        self.margin = table["margin"]
        for place, name in enumerate(CLUE_NAMES):
            self.of_clue[place] = table[name]

    def weigh(self, clues: Clues) -> cython.double:
        total: cython.double = 0
        while clues:
            total += self.of_clue[bitboards.lowest_bit(clues)]
            clues &= clues - 1
        return total


WEIGHTS = Weights(tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))
