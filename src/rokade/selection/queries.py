"""Reads what a search asks for: a pattern of pieces, a run of moves, or a position."""

from contextlib import suppress
from typing import NamedTuple

from rokade.engine.pieces import Piece
from rokade.engine.snapshot import FenError, Snapshot
from rokade.notation.languages import LANGUAGES, Language
from rokade.notation.reader import MoveReader
from rokade.notation.written_move import Form, WrittenMove


class Term(NamedTuple):
    pieces: str  # as in a FEN
    squares: int  # a bit for each
    is_absent: bool

    def mirrored(self) -> "Term":
        squares = int.from_bytes(self.squares.to_bytes(8, "big"), "little")
        return Term(self.pieces.swapcase(), squares, self.is_absent)


class WantedMove(NamedTuple):
    """None stands for any."""

    piece: int | None = None
    origin: int | None = None
    target: int | None = None
    promotion: int | None = None
    castling: Form | None = None
    captures: bool = False
    checks: bool = False

    def mirrored(self) -> "WantedMove":
        origin, target = (None if own is None else own ^ 56 for own in (self.origin, self.target))
        return self._replace(origin=origin, target=target)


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
                none, pieces, files, ranks = (str(own or "") for own in term.children)
                squares = sum(
                    1 << 8 * rank + file
                    for file in _between(files, "a")
                    for rank in _between(ranks, "1")
                )
                terms.append(Term(pieces.strip("[]"), squares, bool(none)))
    return terms


def _written_moves(text: str, language: str | None) -> tuple[list[WrittenMove], Language]:
    """English and Dutch come first among the languages that have all its letters."""
    from rokade.text.tokens import words_of
    from rokade.text.words import written_move

    moves = []
    for word in words_of(" ".join(text.split()) + " ", 0):
        if word.type not in ("NUMBER", "DOTS", "GLYPH"):
            if not (written := written_move(word.text)):
                raise ValueError(f"{word.text!r} in {text!r} is not a move")
            moves.append(written)
    letters = {
        letter
        for move in moves
        for letter in move.letters
        if letter.isalpha() and (move.form, letter) != (Form.DROP, "P")
    }
    fitting = [own for own in LANGUAGES.values() if letters <= {*own.alphabet}]
    fitting = [own for own in fitting if own.code == language] or fitting
    if not moves or not fitting:
        raise ValueError(f"{text!r} is not a run of moves in one language")
    return moves, fitting[0]


def _wanted(written: WrittenMove, language: Language) -> WantedMove:
    checks = not written.marks.isdisjoint(("CHECK", "DOUBLE", "MATE"))
    if written.form in (Form.KINGSIDE, Form.QUEENSIDE, Form.EITHER_SIDE):
        return WantedMove(castling=written.form, checks=checks)
    if written.form is Form.DROP:
        return WantedMove(
            language.piece(written.letter), written.target, written.target, checks=checks
        )
    if written.form not in (Form.PLAIN, Form.FROM_SQUARE):
        raise ValueError("each move that is searched for needs the square that it goes to")
    promotion = language.piece(written.promotion) if written.promotion else None
    move = WantedMove(
        None, None, written.target, promotion, None, "CAPTURE" in written.marks, checks
    )
    if written.form is Form.FROM_SQUARE:
        return move._replace(origin=8 * (written.origin_rank or 0) + (written.origin_file or 0))
    return move._replace(piece=language.piece(written.letter) or Piece.PAWN)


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
