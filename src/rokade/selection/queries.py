"""Reads what a search asks for: a pattern of pieces, a run of moves, or a position."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from rokade.engine.pieces import Piece
from rokade.engine.snapshot import FenError, Snapshot
from rokade.notation.languages import LANGUAGES, Language
from rokade.notation.reader import MoveReader
from rokade.notation.written_move import Form, WrittenMove

_ALL_SQUARES = 2**64 - 1


def _flipped(squares: int) -> int:
    return int.from_bytes(squares.to_bytes(8, "big"), "little")


def _squares(files: Iterable[int], ranks: Iterable[int]) -> int:
    return sum(1 << 8 * rank + file for file, rank in product(files, ranks))


class Term(NamedTuple):
    pieces: str  # as in a FEN
    squares: int  # a bit for each
    is_absent: bool

    def mirrored(self) -> "Term":
        return Term(self.pieces.swapcase(), _flipped(self.squares), self.is_absent)


class WantedMove(NamedTuple):
    """None stands for any."""

    marks: frozenset[str]  # as in a `WrittenMove`
    piece: int | None = None
    origins: int = _ALL_SQUARES
    target: int | None = None
    promotion: int | None = None
    captured: int | None = None
    castling: Form | None = None

    def mirrored(self) -> "WantedMove":
        target = None if self.target is None else self.target ^ 56
        return self._replace(origins=_flipped(self.origins), target=target)


def _between(ends: str, first: str) -> range:
    low, high = sorted(ord(end) - ord(first) for end in (ends[0], ends[-1]))
    return range(low, high + 1)


def terms_in(pattern: str) -> list[Term]:
    import lark

    from rokade.notation.grammar import load_grammar

    parser, terms = load_grammar("pattern", lexer="contextual"), list[Term]()
    for place, text in enumerate(pattern.split() or [""], 1):
        try:
            tree = parser.parse(text)
        except lark.UnexpectedInput:
            raise ValueError(
                f"term {place} of the pattern, {text!r}, is not a FEN letter with a square or "
                "ranges; write it as Pd4, !Pc1-8 or [QR]a-h7"
            ) from None
        for term in tree.children:
            if isinstance(term, lark.Tree):
                none, pieces, files, ranks = (str(part or "") for part in term.children)
                squares = _squares(_between(files, "a"), _between(ranks, "1"))
                terms.append(Term(pieces.strip("[]"), squares, bool(none)))
    return terms


def _written_moves(text: str, language: str | None) -> tuple[list[WrittenMove], Language]:
    """English and Dutch come first among the languages that have all its letters."""
    from rokade.text.moves import put_together, with_numeric_moves
    from rokade.text.spellings import written_move
    from rokade.text.tokens import tokens_in

    moves = []
    tokens = with_numeric_moves(tokens_in(" ".join(text.split()) + " "), is_among_moves=False)
    for word in put_together(tokens):
        if word.kind not in ("NUMBER", "DOTS", "GLYPH"):
            if not (written := written_move(word.text)):
                raise ValueError(f"{word.text!r} in {text!r} is not a move")
            moves.append(written)
    letters = {
        letter
        for move in moves
        for letter in move.letters
        if letter.isalpha() and (move.form, letter) != (Form.DROP, "P")
    }
    fitting = [known for known in LANGUAGES.values() if letters <= {*known.alphabet}]
    fitting = [known for known in fitting if known.code == language] or fitting
    if not moves or not fitting:
        raise ValueError(f"{text!r} is not a run of moves in one language")
    return moves, fitting[0]


def _wanted(written: WrittenMove, language: Language) -> WantedMove:
    marks, piece = written.marks, language.piece(written.letter)
    if written.form in (Form.KINGSIDE, Form.QUEENSIDE, Form.EITHER_SIDE):
        return WantedMove(marks, castling=written.form)
    if written.form is Form.DROP:
        return WantedMove(marks, piece, 1 << written.target, written.target)
    if written.form not in (Form.PLAIN, Form.FROM_SQUARE):
        raise ValueError("each move that is searched for needs the square that it goes to")
    file, rank = written.origin_file, written.origin_rank
    if written.form is Form.PLAIN and piece == Piece.PAWN and "CAPTURE" not in marks:
        file = written.file if file is None else file  # d5 is not exd5
    origins = _squares(*(range(8) if line is None else [line] for line in (file, rank)))
    promotion, captured = (
        language.piece(letter) if letter else None
        for letter in (written.promotion, written.captured)
    )
    named = piece if written.form is Form.PLAIN else None
    return WantedMove(marks, named, origins, written.target, promotion, captured)


def moves_in(text: str, language: str | None = None) -> list[WantedMove]:
    moves, letters = _written_moves(text, language)
    return [_wanted(written, letters) for written in moves]


def position_in(text: str, language: str | None = None, variant: str = "Standard") -> Snapshot:
    """Takes a FEN, or the moves that lead there from the start."""
    variant = variant.replace("Chess960", "Standard")
    if text.count("/") >= 7:
        if len(text.split()) < 4:
            raise ValueError("position needs a FEN with the side to move, castling and en passant")
        try:
            position = Snapshot(text, True, variant)
            with suppress(FenError):
                if (usual := Snapshot(text, False, variant)).key == position.key:
                    return usual
            return position
        except FenError as error:
            raise ValueError(f"position is not a possible FEN ({error})") from None
    moves, letters = _written_moves(text, language)
    position, read = Snapshot(variant=variant), MoveReader(letters.code)
    for ply, written in enumerate(moves, 1):
        if not (move := read(position, written)):
            raise ValueError(f"position is no FEN, and half-move {ply} of {text!r} is not legal")
        position = position.after(move)
    return position


def mirrored(position: Snapshot) -> Snapshot:
    if position.variant != "Standard":
        raise ValueError("--either-colour cannot mirror the --position of a variant")
    board, turn, castling, passant, *_ = position.fen().split()
    ranks = "/".join(board.swapcase().split("/")[::-1])
    fields = [
        ranks,
        "b" if turn == "w" else "w",
        "".join(sorted(castling.swapcase())),
        passant.translate({51: 54, 54: 51}),
    ]
    return Snapshot(" ".join(fields), position.chess960)
