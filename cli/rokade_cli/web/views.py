"""Turns a reading into the plain values that `static/types.js` describes."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any

from rokade.diagnostics.explain import move_number
from rokade.diagnostics.messages import Messages
from rokade.engine.snapshot import LegalMove, Snapshot
from rokade.game.model.values import Node
from rokade.notation.languages import LANGUAGES
from rokade.notation.san import MoveWriter
from rokade.objects.game import Game
from rokade_cli.web.readings import ReadGame

_NO_FAULT = ("prose", "missing-tag")


class Places:
    """Converts places in UTF-8 to those of a browser, which counts UTF-16."""

    def __init__(self, text: str) -> None:
        signs = "" if text.isascii() else text
        self._bytes = list(accumulate((len(sign.encode()) for sign in signs), initial=0))
        self._units = list(accumulate((1 + (sign > "\uffff") for sign in signs), initial=0))
        self._size = len(text.encode())

    def __call__(self, places: Iterable[int]) -> list[int]:
        within = [min(place, self._size) for place in places]
        if len(self._bytes) == 1:
            return within
        return [self._units[bisect_left(self._bytes, place)] for place in within]


def _number(position: Snapshot) -> str:
    return move_number(2 * position.fullmove_number + position.turn)


def _steps(read: ReadGame, say: Messages, places: Places) -> list[dict[str, Any]]:
    """Lists the start, and the position after each move. `next` has the main continuation first."""
    if not read.start:
        return []
    write = MoveWriter(LANGUAGES[say.code])
    first = {"name": say("start-position"), "uci": "", "back": 0, "depth": 0, "next": []}
    steps: list[dict[str, Any]] = [
        first | {"fen": read.start.fen(), "span": places([read.head] * 2)}
    ]

    def follow(nodes: Sequence[Node], position: Snapshot, at: int, depth: int) -> None:
        before, back = position, at
        for kind, start, end, value in nodes:
            if kind == "variation":
                follow(value, before, back, depth + 1)
            elif kind == "move":
                before, back, at, position = position, at, len(steps), position.after(value)
                steps[back]["next"].append(at)
                name, uci = f"{_number(before)} {write(value)}", _uci(value)
                step = {"name": name, "uci": uci, "back": back, "depth": depth, "next": []}
                steps.append(step | {"fen": position.fen(), "span": places([start, end])})

    follow(read.nodes, read.start, 0, 0)
    return steps


def _uci(move: int) -> str:
    return "" if LegalMove(move).is_null else str(MoveWriter(LANGUAGES["en"], "uci")(move))


def legal_moves(fen: str, variant: str, language: str) -> dict[str, Any]:
    position, write = Snapshot(fen, variant=variant), MoveWriter(LANGUAGES[language])
    moves = {_uci(move): write(move) for move in position.legal_moves()}
    return {"number": _number(position), "moves": moves}


def _ending(game: Game, say: Messages) -> str:
    if game.valid is None:
        return ""
    cause = game.draw_reason if game.result == "1/2-1/2" else game.ending
    words = say(f"said-{game.result}")
    if cause and (game.draw_reason or cause == "checkmate"):
        return say("said-by", result=words, cause=say(cause))
    on_board = f" {say('said-on-board', ending=say(game.ending))}" if game.ending else ""
    return f"{words}.{on_board}"


def game_view(read: ReadGame, say: Messages, places: Places) -> dict[str, Any]:
    faults = [
        {
            "severity": found.severity,
            "code": found.code,
            "message": found.message,
            "span": places(picture.span),
            "fen": picture.position and picture.position.fen(),
            "squares": list(picture.squares),
        }
        for found, picture in read.faults
        if found.code not in _NO_FAULT
    ]
    has_pieces = any(san[0].isupper() and san[0] != "O" for san in read.game.san)
    return {
        "tags": {**read.game.tags, "Result": read.game.result},
        "span": places(read.span),
        "head": places([read.head] * 2),
        "variant": read.start.variant if read.start else "Standard",
        "isTagged": read.is_tagged,
        "result": read.printed_result and places(read.printed_result),
        "language": read.game.language if has_pieces else say.code,
        "ending": _ending(read.game, say),
        "steps": _steps(read, say, places),
        "faults": faults,
    }
