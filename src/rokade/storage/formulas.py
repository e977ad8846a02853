"""A spreadsheet would run a cell of CSV that looks like a formula, unless a quote stands first."""

import re

# A text that already has such quotes gets one more, so that taking one off is always right.
_RUNS = re.compile(r"'*[=+\-@\t\r].", re.DOTALL)


def guarded(text: str) -> str:
    return f"'{text}" if _RUNS.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _RUNS.match(cell) else cell
