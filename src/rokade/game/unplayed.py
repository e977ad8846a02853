"""The comment in which PGN keeps a line from its fault on: {[%unplayed "illegal",nl] 3. Lb6 a6}.

Other programs see a sound game that stops early. Rokade finds the fault again, and can mend it.
"""

import re
from typing import NamedTuple

BAD_FEN_TAG = "BadFEN"  # other programs refuse a game whose FEN is no position
# Comments do not nest, so those among the moves get braces that only look the part.
_HIDDEN_BRACES = str.maketrans("{}", "❴❵")
_REAL_BRACES = str.maketrans("❴❵", "{}")
_COMMAND = r'\[%unplayed[ \t\r\n]+"([a-z-]+)",([a-z]+)\]'
_IN_PGN = re.compile(rf"\{{(\(?){_COMMAND}([^{{}}]+)\}}")
LANGUAGE_REASONS = {"two-languages", "several-languages", "foreign-letter"}
# The faults that the move itself shows again, on the board.
MOVE_REASONS = {"illegal", "several-pieces", "two-languages", "foreign-letter"}
# After any other fault, the text may pass for a sound game although it is none.
_REPAIRABLE = {"kings-in-centre", "main-line", "unknown-word", "set-aside"}
_REPAIRABLE |= LANGUAGE_REASONS | MOVE_REASONS
_NO_RESULT = re.compile(r'^\[Result "\*"\]\n|\*\s*\Z', re.MULTILINE)
# It goes on to the faulty word: past its number, and past the notes that may open a variation.
_IN_COMMENT = re.compile(
    rf"(\()?{_COMMAND}\s*((?(1)(?:(?:❴[^❵]*❵|\$\d+)\s*)*)(?:\d+\.+\s+)?)(.*)", re.DOTALL
)


class Unplayed(NamedTuple):
    reason: str  # of the fault, as `findings.py` has it
    language: str = "en"
    lead: str = ""  # what stands before the faulty word
    text: str = ""  # from that word on

    def comment(self, is_variation: bool = False) -> str:
        """Other programs refuse a variation without a legal move, so that goes in whole."""
        text = f'[%unplayed "{self.reason}",{self.language}] {self.lead}{self.text}'.rstrip()
        return (f"({text})" if is_variation else text).translate(_HIDDEN_BRACES)


class InComment(NamedTuple):
    """Places count characters."""

    unplayed: Unplayed
    is_variation: bool
    start: int
    fault: int
    end: int


def unplayed_in(comment: str) -> InComment | None:
    """Another program may have joined an earlier comment to it."""
    if not (found := _IN_COMMENT.search(comment)):
        return None
    bracket, reason, language, *parts = found.groups()
    lead, text = (part.translate(_REAL_BRACES) for part in parts)
    text = text.rstrip().removesuffix(")") if bracket else text.rstrip()
    unplayed = Unplayed(reason, language, lead, text)
    return InComment(unplayed, bool(bracket), found.start(), found.start(5), len(comment.rstrip()))


def with_unplayed_moves(pgn: str) -> str:
    """Takes them out of their comments, in PGN as Rokade writes it."""

    def moves(found: re.Match[str]) -> str:
        bracket, reason, _, text = found.groups()
        text = text.strip().translate(_REAL_BRACES)
        return bracket + text if reason in _REPAIRABLE else found[0]

    whole = _IN_PGN.sub(moves, pgn)
    # Those moves may yet end in a mate or a resignation.
    return pgn if whole == pgn else _NO_RESULT.sub("", whole)
