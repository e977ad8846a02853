"""Where a game begins, judged without reading the game before it."""

from rokade.notation.patterns import byte_pattern

LONGEST_NOTE = 1 << 16  # bytes; text beyond that before or after a game is no part of it

# Templates for `byte_pattern`
FIRST_MOVE = (
    r"1\.[ ]?(?:<move.LETTER>?<square>"
    r"|[1-8]2[1-8][34]\b|[27]1[1368]3\b|(?:P|N|Kt) ?-|[PC][34][TCARD])"
)
NUMBERED_MOVE = (
    r"\d\.+ ?(?:<square move>|<move.KINGSIDE>|<game.DESCRIPTIVE>|<game.NUMERIC> <game.NUMERIC>)"
)
# A result, and a tag at the start of a later line. This ends a game even inside a comment, so
# files can be cut there blindly.
CERTAIN_CUT = r"<pgn.RESULT>[ \t]*[\r\n]\s{0,64}(?<=[\r\n])(?=<pgn.TAG_START>)"
# These only pick up the thread after a game that is broken or too big: a game's start after a
# blank line, a tag after a line that is none, and moves after a result.
_LIKELY = (
    rf"(?:\n[ \t]*\r?\n|\r[ \t]*\r)(?:\xef\xbb\xbf)?(?=<pgn.TAG_START>|{FIRST_MOVE})"
    rf'|[\r\n](?=\[Event ")|[^\s](?<!"\])[ \t]{{0,64}}(?:\r\n?|\n)(?=<pgn.TAG_START>)'
    rf"|<pgn.RESULT>[ \t]{{0,64}}(?:\r\n?|\n)(?=(?:1\. ?)?<move.LETTER>?<square>)|{CERTAIN_CUT}"
)
# Within a comment these begin another game: tags and then a move, or for want of tags two moves.
_TAGGED_GAME = r"(?<=[\r\n])(?:(?=<pgn.TAG_START>)<pgn.QUOTED_TAG>\s{1,64}){1,64}(?=\d+\.)"
_TAGLESS_GAME = rf"(?<=[\r\n])(?={FIRST_MOVE}\S*(?: \S+)? 2\.)"


def likely_boundary(text: bytearray, start: int, end: int, has_tags: bool = True) -> int | None:
    """`has_tags` is about the broken game."""
    template = _LIKELY if has_tags else rf"{_LIKELY}|[\r\n](?={FIRST_MOVE})"
    found = byte_pattern(template).search(text, start, end)
    return found.end() if found else None


def game_within_comment(text: bytearray, start: int, close: int, is_one_line: bool) -> int | None:
    """A brace that a later game has too many may seem to close a comment."""
    template = f"{_TAGGED_GAME}|{_TAGLESS_GAME}" if is_one_line else _TAGGED_GAME
    found = byte_pattern(template).search(text, start, close)
    return found.start() if found else None
