"""How easily one move is written for another."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import cython
from cython import address, declare
from cython.cimports.libc.string import memcpy
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Byte, Count, Object, Size, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.engine import fen as fens, move_bits
from cython.cimports.rokade.engine.bitboards import Bitboard, bit
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.engine.piece_types import PAWN
from cython.cimports.rokade.notation import san
from cython.cimports.rokade.notation.closeness import MAX_BARE_SIZE, TABLE_SIZE, Slip
from cython.cimports.rokade.notation.san import MAX_MOVE_SIZE, Notation, Style, StylePtr

from rokade.notation.languages import Language
from rokade.notation.numeric import as_squares
from rokade.notation.patterns import expanded, pattern

# Pairs of what was written and what was meant, in Latin-1.
LOOK_ALIKES = (
    "l1 I1 i1 |1 1L IL ó6 ò6 ô6 ö6 b6 G6 6b Z2 z2 S5 s5 5S B8 8B T7 7T A4 9g qg oa 0O "
    "¢c ée èe ëe àa áa"
)
SCANNED_DAGGER = r"(?<=[a-h][1-8ló])[ft]$|(?<=:)[ft]$"
_SQUARES_IN_CAPITALS = re.compile(r"[A-H][1-8]\W?X?[A-H][1-8]\W*")
ALIKE = declare(Bitboard[512])
PLAIN_LETTERS = str.maketrans(
    "♔♕♖♗♘♚♛♜♝♞ŞЌФЛСКТЦДОΡΒΠΑΙасе", "KQRBNKQRBNSZFLCKTZDOPBRAIace", "♙♟=/()"
)


def fill_look_alikes() -> None:
    for pair in LOOK_ALIKES.split():
        ALIKE[2 * ord(pair[0]) + ord(pair[1]) // 64] |= bit(ord(pair[1]) % 64)


fill_look_alikes()


@cache
def unspoken_signs() -> re.Pattern[str]:
    names = ("EN_PASSANT", "DASH", "CHECK", "MATE")
    return re.compile(
        "|".join([*(expanded(f"<move.{name}>") for name in names), r"\s", SCANNED_DAGGER])
    )


@lru_cache(maxsize=1 << 12)
def bare(text: str) -> bytes:
    """A written move without its marks and dashes, one byte to a character."""
    text = text.lower() if _SQUARES_IN_CAPITALS.fullmatch(text) else as_squares(text) or text
    plain = (
        pattern("<move.CAPTURE>")
        .sub("x", unspoken_signs().sub("", re.sub("[КK][рp]", "Ќ", text[:40])))
        .translate(PLAIN_LETTERS)
    )
    if (
        len(plain) in (2, 3)
        and pattern("<move.KINGSIDE>").fullmatch(plain[:2])
        and plain[-1] == plain[0]
    ):
        plain = "O" * len(plain)
    return plain.encode("latin-1", "replace")[:MAX_BARE_SIZE]


@cython.cfunc
@cython.inline
@cython.nogil
def kind_of(character: Byte) -> Count:
    if ord("a") <= character <= ord("h"):
        return 1
    if ord("1") <= character <= ord("8"):
        return 2
    return 3 if ord("A") <= character <= ord("Z") else 0


@cython.cfunc
@cython.inline
@cython.nogil
def swap_cost(written: Byte, meant: Byte) -> Count:
    if written == meant:
        return 0
    if bytescan.lowered(written) == bytescan.lowered(meant):
        return Slip.WRONG_CASE
    if meant < 128 and ALIKE[2 * written + meant // 64] & bit(meant % 64):
        return Slip.LOOK_ALIKE
    return Slip.SAME_KIND if kind_of(written) == kind_of(meant) else Slip.OTHER_KIND


def slip_cost(written: Span, meant: Span, missing_capture: Count) -> Count:
    """A weighted edit distance between two bare moves."""
    costs = declare(Count[TABLE_SIZE][TABLE_SIZE])
    row: Size
    column: Size
    for row in range(written.size + 1):
        for column in range(meant.size + 1):
            best: Count = 1000 if row or column else 0
            if row:
                extra: Count = (
                    Slip.FALSE_MARK if written.text[row - 1] == ord("x") else Slip.EXTRA_OR_MISSING
                )
                best = costs[row - 1][column] + extra
            if column:
                missing: Count = (
                    missing_capture if meant.text[column - 1] == ord("x") else Slip.EXTRA_OR_MISSING
                )
                best = min(best, costs[row][column - 1] + missing)
            if row and column:
                best = min(
                    best,
                    costs[row - 1][column - 1]
                    + swap_cost(written.text[row - 1], meant.text[column - 1]),
                )
            if (
                row > 1
                and column > 1
                and written.text[row - 1] == meant.text[column - 2]
                and written.text[row - 2] == meant.text[column - 1]
            ):
                best = min(best, costs[row - 2][column - 2] + Slip.SAME_KIND)
            costs[row][column] = best
    return costs[written.size][meant.size]


@cython.cfunc
@cython.nogil
def cost_in_form(written: Span, move: Move, style: StylePtr, missing_capture: Count) -> Count:
    text = declare(Byte[MAX_MOVE_SIZE])
    size: Size = 0
    index: Size
    for index in range(
        san.write_move(text, move & ~(MoveBits.GIVES_CHECK | MoveBits.GIVES_MATE), style)
    ):
        text[size] = text[index]
        size += text[index] != ord("-")
    return slip_cost(written, Span(address(text[0]), min(size, MAX_BARE_SIZE)), missing_capture)


@cython.cfunc
@cython.nogil
def with_other_origin(written: Span, move: Move, style: StylePtr, missing_capture: Count) -> Count:
    """In long notation, a piece's whole first square may be wrong: often its earlier one."""
    text = declare(Byte[MAX_BARE_SIZE])
    if written.size < 5 or kind_of(written.text[0]) != 3 or kind_of(written.text[1]) != 1:
        return 1000
    memcpy(text, written.text, written.size)
    fens.write_square(address(text[1]), move_bits.origin_of(move))
    mended: Span = Span(address(text[0]), written.size)
    return Slip.OTHER_KIND + cost_in_form(mended, move, style, missing_capture)


def miswriting_cost(written: Span, move: Move, style: StylePtr, missing_capture: Count) -> Count:
    """The least it takes to write `written` for `move`. `style` comes from `set_bare_style`."""
    cost: Count = cost_in_form(written, move, style, missing_capture)
    unsaid: Move = move & (MoveBits.NEEDS_FILE | MoveBits.NEEDS_RANK | MoveBits.PROMOTION_BITS)
    if unsaid:
        cost = min(
            cost, Slip.LEFT_UNSAID + cost_in_form(written, move ^ unsaid, style, missing_capture)
        )
    if written.size >= 4:
        # Short notation may name an origin that it need not, and long notation always does.
        other: Style = style[0]
        other.notation = Notation.LONG
        if move_bits.piece_of(move) != PAWN and not move & MoveBits.NEEDS_FILE:
            cost = min(
                cost,
                Slip.LEFT_UNSAID
                + cost_in_form(written, move | MoveBits.NEEDS_FILE, style, missing_capture),
            )
        if (
            bytescan.is_digit(written.text[1])
            or bytescan.is_digit(written.text[2])
            or written.size >= 5
        ):
            cost = min(cost, 1 + cost_in_form(written, move, address(other), missing_capture))
            cost = min(cost, with_other_origin(written, move, address(other), missing_capture))
        if bytescan.is_digit(written.text[1]) and kind_of(written.text[0]) != 3:
            other.letters[move_bits.piece_of(move)].size = 0
            cost = min(cost, 1 + cost_in_form(written, move, address(other), 0))
    return cost


@cache
def _bare_language(language: Language) -> Language:
    letters = language.letters.translate(PLAIN_LETTERS)
    return language._replace(letters=letters, castling="O", promotion="", capture="x")


def set_bare_style(style: StylePtr, language: Object) -> Void:
    san.set_style(style, _bare_language(language), "san")


def closest_moves(text: str, moves: Sequence[int], language: Language) -> list[int]:
    """Up to three of `moves` that `text` is at most one slip away from, the closest first."""
    style = declare(Style)
    set_bare_style(address(style), language)
    written: bytes = bare(text)
    span: Span = Span(written, len(written))
    costs = sorted(
        [
            (cost, -move_bits.promotion_of(move), move)
            for move in moves
            if (cost := miswriting_cost(span, move, address(style), 1)) <= Slip.OTHER_KIND + 1
        ]
    )
    return [move for cost, _, move in costs[:3] if cost <= costs[0][0] + Slip.LEFT_UNSAID]
