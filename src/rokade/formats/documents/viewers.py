"""Finds the PGN that a page holds for a viewer: in scripts, attributes and shortcodes."""

import html
import re
from collections.abc import Iterator
from urllib.parse import unquote, unquote_plus

from rokade.formats.documents.pages import Page
from rokade.notation.patterns import pattern
from rokade.text.boundaries import FIRST_MOVE, NUMBERED_MOVE
from rokade.text.positions import FEN

_STRING = re.compile(
    r""""((?:[^"\\\n]|\\.)*+)"|'((?:[^'\\\n]|\\.)*+)'|`((?:[^`\\]|\\.)*+)`""", re.S
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|\r?\n|.)")
_IN_ADDRESS = re.compile(r"(?i)[?&#](?:pgn|pgntext|pgndata|pt|moves|movelist)=([^&#]+)")
_VIEWER = r"(?i:pgn|chess|lpv|game)[\w-]{0,20}"
# WordPress, Hugo, Liquid and MediaWiki each have their own marks.
_ENCLOSED = re.compile(
    rf"(?:\\?\[(?=(?i:pgn|chess))|\{{\{{[<%] ?|\{{% ?|<(?=(?i:pgn)[ >]))"
    rf"({_VIEWER})\b[^\]>}}\n]{{0,500}}[\]>}}]{{1,3}}"
    r"((?:(?!\1\b).){0,200000}?)(?:\\?\[/|\{\{ ?[<%] ?/|\{% ?end|</)\1 ?\\?[\]>%]\}{0,2}",
    re.S,
)
_SHORTCODE = re.compile(
    r"\{\{[<%][^{}]{0,50000}\}\}|\{%[^{}]{0,50000}%\}|\{\{[^{}\n]{0,200}\}\}|\{:[^{}\n]{0,200}\}"
    r"|\\?\[/?(?:box|caption|gallery|embed|pgn)\b(?![ \w]*\])[^\]\n]{0,2000}\]"
    r"|\\?\[/?(?:box|caption)\\?\]"
)


def _unescaped(escape: re.Match[str]) -> str:
    if len(escape[1]) > 2:
        return chr(int(escape[1][1:], 16))
    return {"n": "\n", "r": "", "t": " ", "\n": " ", "\r\n": " "}.get(escape[1], escape[1])


def _without_markup(text: str) -> str:
    text = re.sub(
        r"(?i)</?(?:br|p|div|span)\b[^<>]{0,200}>", lambda tag: "\n" * ("span" not in tag[0]), text
    )
    return re.sub(r"\\([\[\]._*#!(){}+-])", r"\1", html.unescape(text))


def pgn_in(value: str, around: str = "") -> str | None:
    """Returns a value that is PGN, decoded. A FEN `around` it may be its start."""
    if found := _IN_ADDRESS.search(value):
        value = unquote(found[1]) if "%20" in found[1] else unquote_plus(found[1])
    elif re.match(r"%5B|1\.(?:%20|\w+%20)", value):
        value = unquote(value)
    if not re.match(r"[\s\ufeff]*[\[{\d]", value):
        return None
    value = _without_markup(value) if "&quot;" in value or "<br" in value else value
    if pattern(r"[\s\ufeff]*\[<pgn.TAG_NAME> <pgn.QUOTE>").match(value):
        return value if pattern(NUMBERED_MOVE).search(value) or FEN.search(value) else None
    first = pattern(rf"\s*(?:<pgn.COMMENT>\s*)?(?:({FIRST_MOVE})|\d*{NUMBERED_MOVE})").match(value)
    if first and len(fens := {fen[0] for fen in FEN.finditer(around[:100_000])}) == 1:
        return f"{{{fens.pop()}}}\n{value}"
    return value if first and first[1] and re.search(r"\s2\.", value) else None


def _strings(script: str) -> Iterator[tuple[int, str]]:
    """Joins those that are added up, or listed as the lines of one game."""
    start, end, parts = 0, 0, list[str]()
    for found in _STRING.finditer(script):
        value = _ESCAPE.sub(_unescaped, found[found.lastindex or 0])
        between = script[end : found.start()].strip()
        is_line = between == "," and re.match(
            r"\[|$|(?:[2-9]|\d\d+)\.",
            value
            if parts[-1:] and parts[-1][:1].isdigit() and value[:1] != "["
            else parts[-1]
            if parts
            else "-",
        )
        if parts and (between == "+" or is_line):
            parts += ["\n", value] if is_line else [value]
        else:
            yield start, "".join(parts)
            start, parts = found.start() + 1, [value]
        end = found.end()
    yield start, "".join(parts)


def games_in_script(script: str) -> Iterator[tuple[int, str]]:
    """Gives each with its place. A script may also be PGN itself."""
    if pgn := pgn_in(script):
        yield 0, pgn
    elif "1." in script or "FEN" in script or ".." in script:
        for start, value in _strings(script):
            if pgn := pgn_in(value, script[max(0, start - 500) : start + len(value) + 500]):
                yield start, pgn


def blanked(found: re.Match[str]) -> str:
    """Spaces of the same shape keep every place in the source."""
    return re.sub(r"[^\r\n]", " ", found[0])


def without_shortcodes(page: Page, source: str) -> str:
    """Blanks them in the source, and has the page add their games in their place."""
    games = []

    def enclosed(found: re.Match[str]) -> str:
        if not (pgn := pgn_in(_without_markup(found[2]), source[found.start() : found.start(2)])):
            return found[0]
        games.append((found.start(2), pgn))
        return blanked(found)

    def single(found: re.Match[str]) -> str:
        if '"' not in found[0] and pattern(NUMBERED_MOVE).search(found[0]):
            return found[0]  # a comment in braces
        games.extend((found.start() + start, pgn) for start, pgn in games_in_script(found[0][1:]))
        return blanked(found)

    source = _SHORTCODE.sub(single, _ENCLOSED.sub(enclosed, source))
    page.viewers.extend(sorted(games))
    return source
