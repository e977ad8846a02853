"""Settles the moves of a game in descriptive notation. Where two fit, later moves decide."""

import re
from collections.abc import Iterable
from itertools import takewhile

from rokade.engine.snapshot import LegalMove, Snapshot
from rokade.game.model.transcript import Item, Transcript
from rokade.notation.languages import LANGUAGES
from rokade.notation.written_move import Form, WrittenMove
from rokade.text.boards import items_of_line, positions_along, tag_of

_PAGE_MARK = re.compile(rb"\{?(?:PGN )?\d+\}?|\[Illustration\]")  # as old books are typed in
_MOST_BRANCHES = 64  # that are followed at once
_Branch = tuple[int, Snapshot, tuple[int, ...]]  # what speaks against it, its board, and its moves


def is_spanish(moves: Iterable[WrittenMove]) -> bool:
    marks = [move.marks for move in moves if move.form is Form.DESCRIPTIVE]
    return 2 * sum("SPANISH" in found for found in marks) >= len(marks)


def as_descriptive(written: WrittenMove, text: str, in_spanish: bool) -> WrittenMove:
    """In such a game PxP is no knight's move, and RxP in Spanish is the king's."""
    from rokade.notation.descriptive_parser import parse_descriptive

    may_differ = written.form is Form.BY_VICTIM or (written.form is Form.DESCRIPTIVE and in_spanish)
    meant = may_differ and written.captured and parse_descriptive(text.rstrip("+#† "), in_spanish)
    return meant._replace(marks=meant.marks | written.marks) if meant else written


def _settle(items: list[Item], start: int, position: Snapshot, earlier: tuple[int, ...]) -> None:
    """Spells out the moves that all the likeliest branches share. Replay reports the next one."""
    from rokade.notation.descriptive import readings, spelled_out

    line = [*takewhile(lambda at: at[1].reason != "unknown-word", items_of_line(items, start))]
    branches: list[_Branch] = [(0, position, earlier)]
    for _, item in line:
        if written := item.written:
            longer = [
                (doubt + more, board.after(move), (*moves, move))
                for doubt, board, moves in branches
                for more, move in readings(board, written, reversed(moves))
            ]
            if not longer:
                # The board alone might let the other wing's piece make this move.
                if written.marks & {"K", "Q", "xK", "xQ"}:
                    item.written = written._replace(origin_file=0)
                break
            branches = sorted(longer, key=lambda branch: branch[0])[:_MOST_BRANCHES]
    best = [moves[len(earlier) :] for doubt, _, moves in branches if doubt == branches[0][0]]
    choices, before = map(set, zip(*best, strict=True)), None
    for place, item in line:
        if not (written := item.written):
            if before and item.kind == "open":
                _settle(items, place + 1, before, earlier[:-1])
        elif len(moves := next(choices, set())) != 1:
            return
        else:
            move = LegalMove(moves.pop())
            if written.form in (Form.DESCRIPTIVE, Form.EITHER_SIDE):
                item.written = spelled_out(move, written)
            before, position, earlier = position, position.after(move), (*earlier, move)


def settle_descriptive(game: Transcript, text: bytearray) -> None:
    moves = [item.written for item in game.items if item.written]
    if game.refusal or all(move.form is not Form.DESCRIPTIVE for move in moves):
        return
    spanish = is_spanish(moves)
    if game.manner != "tagged":
        marks = {item.span for item in game.items if _PAGE_MARK.fullmatch(text, *item.span)}
        game.items = [one for one in game.items if one.kind != "comment" or one.span not in marks]
    for item in game.items:
        if item.written:
            word = text[item.start : item.end].decode(errors="replace")
            item.written = as_descriptive(item.written, word, spanish)
    if all(move.form in (Form.DESCRIPTIVE, Form.BY_VICTIM) for move in moves if move.letters):
        game.implied_letters = LANGUAGES["es" if spanish else "en"].letters
    for start in positions_along([], tag_of(game, "FEN", text), tag_of(game, "Variant", text)):
        if start.variant == "Standard":
            _settle(game.items, 0, start, ())
