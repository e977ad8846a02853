"""Finds the rule of a variant that a move breaks. `illegal.py` has those of all chess."""

from rokade.diagnostics.illegal import Explanation, fits_origin
from rokade.diagnostics.messages import Messages
from rokade.engine.pieces import Piece, square_name
from rokade.engine.snapshot import Snapshot, reaches
from rokade.notation.languages import Language
from rokade.notation.written_move import Form, WrittenMove

_CASTLING = (Form.KINGSIDE, Form.QUEENSIDE, Form.EITHER_SIDE)
_OVER = (
    "king_exploded",
    "all_pieces_lost",
    "horde_destroyed",
    "king_on_the_hill",
    "third_check",
    "race_finished",
)


def _drop_reason(position: Snapshot, piece: Piece, target: int) -> str:
    if position.variant != "Crazyhouse":
        return "no-drops"
    if not position.in_pocket(piece):
        return "not-in-pocket"
    if position.piece_at(target):
        return "drop-on-piece"
    return "drop-on-back-rank" if piece is Piece.PAWN and not 8 <= target < 56 else "in-check"


def _is_plain_move(position: Snapshot, written: WrittenMove, piece: Piece | None) -> bool:
    """Whether such a piece has a free way to the target."""
    target, victim = written.target, position.piece_at(written.target)
    if written.form not in (Form.PLAIN, Form.FROM_SQUARE) or (
        victim and victim.color == position.turn
    ):
        return False
    return any(
        placed.color == position.turn
        and piece in (None, placed.piece)
        and fits_origin(written, placed.square)
        and reaches(placed, target, bool(victim))
        and not position.pieces_between(placed.square, target)
        for placed in position.pieces()
    )


def _reason(position: Snapshot, written: WrittenMove, piece: Piece | None) -> str | None:
    kings = [man.square for man in position.pieces() if man[:2] == (position.turn, Piece.KING)]
    if written.form is Form.DROP:
        return _drop_reason(position, piece or Piece.PAWN, written.target)
    if position.variant == "Antichess" and any(move.captured for move in position.legal_moves()):
        return None if "CAPTURE" in written.marks else "capture-compulsory"
    if written.form in _CASTLING:
        return (
            "castle-no-right"
            if len(kings) != 1 or position.variant in ("Antichess", "Racing Kings")
            else None
        )
    if not kings or not _is_plain_move(position, written, piece):
        return None
    is_beside = max(abs(kings[0] // 8 - written.rank), abs(kings[0] % 8 - written.file)) <= 1
    if position.variant == "Atomic" and is_beside and position.piece_at(written.target):
        return "own-king-explodes"
    return "gives-check" if position.variant == "Racing Kings" and piece is not Piece.KING else None


def explain_in_variant(
    position: Snapshot, written: WrittenMove, language: Language, say: Messages
) -> Explanation | None:
    if (ending := position.ending()) in _OVER:
        return Explanation("game-over", say("game-over", ending=say(ending)))
    piece = None if written.form is Form.FROM_SQUARE else language.piece(written.letter)
    if ending in ("checkmate", "stalemate") or not (reason := _reason(position, written, piece)):
        return None
    values = {"side": say.side(position.turn), "piece": say.piece(piece or Piece.PAWN)}
    values["attackers"] = say.pieces(position.checkers()) if position.checkers() else ""
    return Explanation(reason, say(reason, target=square_name(written.target % 64), **values))
