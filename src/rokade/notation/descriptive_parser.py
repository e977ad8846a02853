"""Parses a move with `descriptive.lark`."""

import re
from functools import cache, lru_cache

import lark

from rokade.notation.grammar import load_grammar
from rokade.notation.languages import FIGURINES
from rokade.notation.written_move import Form, WrittenMove

ANY_FILE, ANY_RANK = 0xFF, 8
FILE_NAMES = ("QR", "QN", "QB", "Q", "K", "KB", "KN", "KR")
_FROM_SPANISH, _TO_SPANISH = str.maketrans("RDTAC", "KQRBN"), str.maketrans("KQRBN", "RDTAC")
_SPANISH = re.compile(r"[PTCARD]{1,3}(?:\(\d\w*\))?\.?[1-8]|[^-]*[TCAD]")
_WORDS = {
    "Kt": "N",
    "takes": "x",
    "×": "x",
    "to": "-",
    "ch": "+",
    "†": "+",
    "square": "1",
    "sq": "1",
}
_MARKS = {"ep": "EN_PASSANT", "++": "DOUBLE", "+": "CHECK", "#": "MATE"}


def _compact(text: str) -> str:
    """Turns "Q. to her Kt's 3d" into "Q-QN3"."""
    text = re.sub(r"\([a-z. ]*ch\.?\)", "+", text)
    text = re.sub("|".join(_WORDS), lambda found: _WORDS[found[0]], re.sub("[-‐‑–—]+", "-", text))
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th|d)|['’]s|[\s.]", "", text)
    return re.sub("h(?:er|is)", re.split("[-x]", text)[0][-1:], text)


def _in_english(text: str) -> str:
    """Spanish puts the wing last and the rank first: "CR3AR" is "KN-KB3"."""
    text = re.sub(
        r"(?<=\d[TCA][RD])(?=[DTAC])|(?<=\d[RD])(?=[DTAC])|(?<=\d[TCA])(?=[TAC])",
        "=",
        text.replace(".", ""),
    )
    text = re.sub(
        r"(\d?)([PTCARD]*)",
        lambda found: found[2][::-1] + found[1],
        re.sub(r"(?<![(\d])(?=\d)", "-", text),
    )
    return text.translate(_FROM_SPANISH).replace("ch", "+")


def _files(name: str) -> int:
    return sum(1 << file for file, full in enumerate(FILE_NAMES) if full.endswith(name))


def _place(piece: str, square: str | None) -> tuple[int, int]:
    """A pawn's name says its file."""
    files = _files(piece[:-1]) if piece[-1] == "P" else ANY_FILE
    return (files & _files(square[:-1]), int(square[-1]) - 1) if square else (files, ANY_RANK)


@cache
def _parser() -> lark.Lark:
    return load_grammar("descriptive", lexer="contextual")


@lru_cache(maxsize=1 << 14)
def parse_descriptive(text: str, is_spanish: bool = False) -> WrittenMove | None:
    """The marks "K" and "Q" say which wing the piece came from, and "xK" and "xQ" its victim."""
    is_spanish = is_spanish or bool(_SPANISH.match(text))
    try:
        tree = _parser().parse(_in_english(text) if is_spanish else _compact(text))
    except lark.UnexpectedInput:  # "PRxP" has no letter that English lacks
        return None if is_spanish else parse_descriptive(text, True)
    piece, origin, *goal, promotion, signs = (str(child or "") for child in tree.children)
    victim = goal[0] if len(goal) > 1 else ""
    (files, rank), marks = (
        _place(victim or "K", goal[-1]),
        {_MARKS[mark] for mark in re.findall(r"ep|\+\+?|#", signs)},
    )
    marks |= {"CAPTURE"} if victim else set()
    marks |= {
        sign + name[0]
        for sign, name in (("", piece), ("x", victim))
        if re.fullmatch("[KQ][RNB]", name)
    }
    letter, captured, promotion = (
        name.translate(_TO_SPANISH if is_spanish else {})
        for name in (
            piece[-1].strip("P"),
            victim[-1:].replace("P", FIGURINES[-1]),
            promotion.strip("()=/"),
        )
    )
    marks |= {"SPANISH"} if is_spanish else set()
    return WrittenMove(
        Form.DESCRIPTIVE,
        letter,
        *_place(piece, origin),
        files,
        rank,
        captured,
        promotion,
        frozenset(marks),
    )
