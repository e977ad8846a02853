"""Finds the rule that an illegal move breaks."""

from collections.abc import Sequence
from typing import NamedTuple

from rokade.diagnostics.messages import Messages
from rokade.engine.pieces import Color, Piece, PlacedPiece, square_name
from rokade.engine.snapshot import Snapshot, reaches
from rokade.notation.languages import Language
from rokade.notation.written_move import FILES, Form, WrittenMove


class Explanation(NamedTuple):
    reason: str
    text: str
    squares: Sequence[int] = ()
    suggestions: Sequence[str] = ()


def _squares(*pieces: PlacedPiece) -> list[int]:
    return [placed.square for placed in pieces]


def fits_origin(written: WrittenMove, square: int) -> bool:
    return written.origin_file in (None, square % 8) and written.origin_rank in (
        None,
        square // 8,
    )


class IllegalMove:
    def __init__(
        self, position: Snapshot, written: WrittenMove, language: Language, say: Messages
    ) -> None:
        self._position = position
        self._spelling = written
        self._language = language
        self._say = say
        self._side = say.side(position.turn)
        self._ours = [placed for placed in position.pieces() if placed.color == position.turn]

    def explain(self) -> Explanation:
        ending = self._position.ending()
        form = self._spelling.form
        if ending in ("checkmate", "stalemate"):
            text = self._say("game-over", ending=self._say(ending))
            return Explanation("game-over", text, _squares(*self._position.checkers()))
        if form is Form.NULL:
            return self._in_check(self._position.checkers())
        if form in (Form.KINGSIDE, Form.QUEENSIDE):
            return self._castling(form is Form.KINGSIDE)
        if form is Form.EITHER_SIDE:
            kingside = self._position.bar_to_castling(True)[0] != "castle-no-right"
            return self._castling(kingside)
        piece = None if form is Form.FROM_SQUARE else self._language.piece(self._spelling.letter)
        pieces = [
            placed
            for placed in self._ours
            if piece in (None, placed.piece) and fits_origin(self._spelling, placed.square)
        ]
        if not pieces:
            return self._no_such_piece(piece)
        if form is Form.BY_VICTIM:
            victim = self._say.piece(self._language.piece(self._spelling.captured) or Piece.PAWN)
            text = self._say(
                "no-such-capture",
                side=self._side,
                piece=self._say.piece(pieces[0].piece),
                victim=victim,
            )
            return Explanation("nothing-to-capture", text, _squares(*pieces))
        if form is Form.SAME_FILE:
            return Explanation("cannot-reach", self._say("no-pawn-move"), _squares(*pieces))
        if form is Form.RANKLESS:
            return self._capture_on_file(pieces)
        if self._is_castling_by_squares(pieces[0]):
            return self._castling(self._spelling.target > pieces[0].square)
        return self._move(pieces, self._spelling.target)

    def _is_castling_by_squares(self, placed: PlacedPiece) -> bool:
        named = self._spelling.origin_rank is not None and placed.piece is Piece.KING
        target = self._spelling.target
        is_home = placed.square // 8 == target // 8 == 7 * placed.color
        onto_rook = self._position.piece_at(target) == PlacedPiece(placed.color, Piece.ROOK, target)
        leaps = target % 8 in (2, 6) and abs(target - placed.square) > 1
        if self._position.chess960:
            return named and is_home and (onto_rook or leaps)
        return (
            named
            and is_home
            and placed.square % 8 == 4
            and (leaps or (onto_rook and target % 8 in (0, 7)))
        )

    def _castling(self, kingside: bool) -> Explanation:
        reason, culprits = self._position.bar_to_castling(kingside)
        king = next((placed for placed in self._ours if placed.piece is Piece.KING), self._ours[0])
        if reason and reason != "castle-no-right":
            text = self._say(reason, pieces=self._say.pieces(culprits))
            return Explanation(reason, text, _squares(king, *culprits))
        home = 56 * self._position.turn
        wing = range(king.square + 1, home + 8) if kingside else range(home, king.square)
        if self._position.has_moved(king.square):
            reason = "castle-king-moved"
        elif king.square // 8 == home // 8 and any(map(self._position.has_moved, wing)):
            reason = "castle-rook-moved"
        else:
            reason = "castle-no-right"
        return Explanation(reason, self._say(reason, side=self._side), [king.square])

    def _no_such_piece(self, piece: Piece | None) -> Explanation:
        say, file, rank = self._say, self._spelling.origin_file, self._spelling.origin_rank
        has_any = any(piece in (None, placed.piece) for placed in self._ours)
        target = self._spelling.target
        if has_any and piece is Piece.PAWN and file == target % 8 and rank is None:
            return Explanation(
                "cannot-reach", say("no-pawn-for", target=square_name(target)), [target]
            )
        where = ""
        if has_any and file is not None and rank is not None:
            where = say("on-square", place=square_name(8 * rank + file))
        elif has_any and file is not None:
            where = say("on-file", place=FILES[file])
        elif has_any and rank is not None:
            where = say("on-rank", place=rank + 1)
        name = say.piece(piece) if piece else say("piece")
        return Explanation(
            "no-such-piece", say("no-such-piece", side=self._side, piece=name, where=where)
        )

    def _capture_on_file(self, pawns: list[PlacedPiece]) -> Explanation:
        for target in range(self._spelling.file, 64, 8):
            victim = self._position.piece_at(target) or self._passed_pawn(target)
            takers = [pawn for pawn in pawns if reaches(pawn, target, True)]
            if takers and victim and victim.color != self._position.turn:
                return self._move(takers, target)
        text = self._say(
            "nothing-on-file", file=FILES[self._spelling.file], placed=self._say.pieces(pawns)
        )
        return Explanation("nothing-to-capture", text, _squares(*pawns))

    def _passed_pawn(self, target: int) -> PlacedPiece | None:
        """The pawn that a capture en passant on `target` would take."""
        turn = self._position.turn
        pawn = PlacedPiece(turn.opponent, Piece.PAWN, target ^ 8)
        on_rank = target // 8 == (5 if turn is Color.WHITE else 2)
        return pawn if on_rank and self._position.piece_at(pawn.square) == pawn else None

    def _move(self, pieces: list[PlacedPiece], target: int) -> Explanation:
        say, name = self._say, square_name(target)
        able = [
            placed for placed in pieces if reaches(placed, target, placed.square % 8 != target % 8)
        ]
        occupant = self._position.piece_at(target)
        if occupant in self._ours and occupant and (able or occupant in pieces):
            text = say("own-piece", target=name, side=self._side, piece=say.piece(occupant.piece))
            return Explanation("own-piece", text, [*_squares(*able), target])
        if not able:
            text = say(
                "cannot-reach" if len(pieces) == 1 else "none-can-reach",
                pieces=say.pieces(pieces),
                target=name,
            )
            return Explanation("cannot-reach", text, [*_squares(*pieces), target])
        placed = min(able, key=lambda placed: len(self._blockers(placed, target)))
        if blockers := self._blockers(placed, target):
            blocker = min(blockers, key=lambda blocker: abs(blocker.square - placed.square))
            text = say(
                "path-blocked", placed=say.placed(placed), target=name, blocker=say.placed(blocker)
            )
            return Explanation("path-blocked", text, [*_squares(placed, blocker), target])
        if placed.piece is Piece.PAWN and placed.square % 8 != target % 8 and not occupant:
            return self._capture_of_nothing(placed, target)
        return self._exposure(placed, target, target) or self._promotion(placed, target)

    def _blockers(self, placed: PlacedPiece, target: int) -> list[PlacedPiece]:
        blockers: list[PlacedPiece] = self._position.pieces_between(placed.square, target)
        occupant = self._position.piece_at(target)
        is_push = placed.piece is Piece.PAWN and placed.square % 8 == target % 8
        return [*blockers, occupant] if is_push and occupant else blockers

    def _capture_of_nothing(self, pawn: PlacedPiece, target: int) -> Explanation:
        victim = self._passed_pawn(target)
        if not victim:
            text = self._say(
                "nothing-to-capture", target=square_name(target), placed=self._say.placed(pawn)
            )
            return Explanation("nothing-to-capture", text, [pawn.square, target])
        if exposure := self._exposure(pawn, target, victim.square):
            return exposure
        if self._position.en_passant == target:
            return self._promotion(pawn, target)
        text = self._say("en-passant-expired", victim=self._say.placed(victim))
        return Explanation("en-passant-expired", text, [*_squares(pawn, victim), target])

    def _exposure(self, placed: PlacedPiece, target: int, victim: int) -> Explanation | None:
        say = self._say
        threats = self._position.threats_after(placed.square, target, victim)
        if not threats:
            return None
        if placed.piece is Piece.KING:
            text = say("king-attacked", target=square_name(target), attackers=say.pieces(threats))
            return Explanation("king-attacked", text, [*_squares(placed, *threats), target])
        if checkers := [threat for threat in threats if threat in self._position.checkers()]:
            return self._in_check(checkers)
        king = next(placed for placed in self._ours if placed.piece is Piece.KING)
        text = say("pinned", placed=say.placed(placed), attacker=say.placed(threats[0]))
        return Explanation("pinned", text, _squares(placed, threats[0], king))

    def _in_check(self, checkers: list[PlacedPiece]) -> Explanation:
        king = next(placed for placed in self._ours if placed.piece is Piece.KING)
        text = self._say("in-check", attackers=self._say.pieces(checkers))
        return Explanation("in-check", text, _squares(king, *checkers))

    def _promotion(self, placed: PlacedPiece, target: int) -> Explanation:
        """All that is left to be wrong."""
        say, squares = self._say, [placed.square, target]
        if not self._spelling.promotion:
            return Explanation(
                "promotion-missing", say("promotion-missing", target=square_name(target)), squares
            )
        if placed.piece is not Piece.PAWN or 8 <= target < 56:
            return Explanation("promotion-invalid", say("promotion-place"), squares)
        piece = self._language.piece(self._spelling.promotion) or Piece.PAWN
        return Explanation(
            "promotion-invalid", say("promotion-piece", piece=say.piece(piece)), squares
        )
