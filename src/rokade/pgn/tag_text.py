"""Finds tags in a text, for code that has no records of it."""

from rokade.game.headers.tags import KNOWN_TAGS
from rokade.notation.patterns import byte_pattern, pattern

_TAG = (
    "(?:<pgn.TAG>|<pgn.QUOTED_TAG>|<pgn.SPACED_TAG>|<pgn.OPEN_TAG>"
    rf"|(?=\[(?i:{'|'.join(KNOWN_TAGS.values())})[ \t])<pgn.UNQUOTED_TAG>)"
)
# A line in brackets that is no tag is a fault, but the tags below it still belong to the game.
_SECTION = rf"(?:\s*+(?:(?!{_TAG})\[[^\r\n]*+\s*+)*+{_TAG})++"


def is_tag_name(name: str) -> bool:
    return bool(pattern("<pgn.TAG_NAME>").fullmatch(name))


def check_tag_name(name: str) -> None:
    if not is_tag_name(name):
        raise ValueError(f"{name!r} cannot be the name of a tag")


def tag_section_end(game: str | bytes) -> int:
    """Returns the place after the last of the tags that `game` begins with, or 0."""
    found = (
        pattern(_SECTION).match(game)
        if isinstance(game, str)
        else byte_pattern(_SECTION).match(game)
    )
    return found.end() if found else 0


def tags_and_movetext(pgn: bytes) -> tuple[dict[str, str], str]:
    """Splits a game as Rokade writes it. The values are still escaped."""
    section, _, movetext = pgn.decode(errors="replace").partition("\n\n")
    tag = pattern(r'(?m)^\[(<pgn.TAG_NAME>) "(<pgn.TAG_VALUE>?)"\]$')
    return dict(tag.findall(section)), movetext
