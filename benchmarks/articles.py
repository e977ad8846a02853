"""Prints annotated games as books and web pages have them, with none of PGN's brackets."""

import html
import random
import re
import textwrap
from collections.abc import Callable, Iterator
from functools import cache

import chess.pgn

# A run of moves or a note, and whether it is of the main line.
Part = tuple[str, bool]


def _words(node: chess.pgn.ChildNode, is_numbered: bool) -> str:
    number, is_black = divmod(node.ply() + 1, 2)
    return f"{number}{'...' if is_black else '.'}" * (is_numbered or not is_black) + node.san()


def _comment(comments: list[str]) -> str:
    return " ".join(re.sub(r"\[%.*?\]", "", " ".join(comments)).split())


def _variation(first: chess.pgn.ChildNode) -> str:
    words = [_comment(first.starting_comments)]
    for node in [first, *first.mainline()]:
        words += [_words(node, node is first or bool(words[-1])), _comment(node.comments)]
    text = " ".join(filter(None, words))
    return text if text.endswith((".", "!", "?")) else text + "."


@cache
def parts_of(game: chess.pgn.Game) -> list[Part]:
    return list(_parts(game))


def _parts(game: chess.pgn.Game) -> Iterator[Part]:
    run: list[str] = []
    for node in game.mainline():
        run.append(_words(node, not run))
        notes = [_comment(node.comments), *map(_variation, node.parent.variations[1:])]
        run += [game.headers["Result"]] * node.is_end()
        if any(notes) or node.is_end():
            yield " ".join(run), True
            yield " ".join(filter(None, notes)), False
            run = []


def _each_move_an_element(parts: list[Part]) -> str:
    """As database programs publish: a class marks the main line, and nothing is bold."""
    return "<div class=game>" + " ".join(
        "".join(f'<a class="main" href="#">{word}</a>' for word in text.split()[:-1])
        + f' <a class="main">{text.split()[-1]}</a>'
        if is_main
        else f"<span class=note>{html.escape(text)}</span>"
        for text, is_main in parts
    )


LAYOUTS: dict[str, tuple[str, Callable[[list[Part]], str]]] = {
    "own lines": (".txt", lambda parts: "\n\n".join(text for text, _ in parts)),
    "own lines, wrapped": (
        ".txt",
        lambda parts: "\n".join(
            textwrap.fill(text, 64, break_on_hyphens=False) for text, _ in parts
        ),
    ),
    "run-on": (".txt", lambda parts: " ".join(text for text, _ in parts)),
    "Markdown": (
        ".md",
        lambda parts: " ".join(f"**{text}**" if is_main else text for text, is_main in parts),
    ),
    "HTML, by class": (".html", _each_move_an_element),
}


def article(game: chess.pgn.Game, layout: str) -> str:
    return LAYOUTS[layout][1](parts_of(game)) + "\n"


def with_slip(game: chess.pgn.Game, layout: str, dice: random.Random) -> str:
    """One move of the main line goes to a square that is not on the board."""
    parts = list(parts_of(game))
    squares = [
        (place, found.end())
        for place, (text, is_main) in enumerate(parts)
        for found in re.finditer("[a-h][1-8]", text * is_main)
    ]
    place, end = dice.choice(squares)
    parts[place] = parts[place][0][: end - 1] + "9" + parts[place][0][end:], True
    return LAYOUTS[layout][1](parts) + "\n"
