"""Reads and writes descriptive notation on a board. QR and KKt name where a piece came from."""

from collections.abc import Iterable, Iterator

from rokade.engine.pieces import Piece
from rokade.engine.snapshot import LegalMove, Snapshot
from rokade.notation.descriptive_parser import ANY_FILE, FILE_NAMES, parse_descriptive
from rokade.notation.languages import LANGUAGES, Language
from rokade.notation.reader import thread_reader
from rokade.notation.san import MoveWriter
from rokade.notation.written_move import Form, WrittenMove

_ENGLISH = LANGUAGES["en"]
_CHECKS = frozenset({"CHECK", "DOUBLE", "MATE"})


def language_of(written: WrittenMove) -> Language:
    return LANGUAGES["es" if "SPANISH" in written.marks else "en"]


def fitting_moves(position: Snapshot, written: WrittenMove) -> list[LegalMove]:
    """Lists them wherever their pieces came from."""
    read = thread_reader(language_of(written).code)
    if written.form is Form.DESCRIPTIVE:
        return list(map(LegalMove, read.described(position, written)))
    sides = [Form.KINGSIDE, Form.QUEENSIDE] if written.form is Form.EITHER_SIDE else [written.form]
    return [
        LegalMove(move) for form in sides if (move := read(position, written._replace(form=form)))
    ]


def _home_file(square: int, earlier: Iterable[int]) -> int:
    """`earlier` are the moves so far, the last one first."""
    for move in map(LegalMove, earlier):
        if move.is_castling and square == move.destination + (-1 if move.is_kingside else 1):
            return 7 * move.is_kingside
        if move.destination == square and not move.is_null:
            square = move.origin
    return square % 8


def _wing_doubt(position: Snapshot, square: int, wing: str, earlier: Iterable[int]) -> int | None:
    """Returns 0 for the piece from that wing, 1 for the one that is nearer to it now, or None."""
    if (_home_file(square, earlier) > 3) == (wing == "K"):
        return 0
    placed = position.piece_at(square)
    assert placed
    files = [man.square % 8 for man in position.pieces() if man[:2] == placed[:2]]
    is_nearer = len(files) > 1 and square % 8 == (max(files) if wing == "K" else min(files))
    return 1 if is_nearer and placed.piece != Piece.BISHOP else None


def _by_home(position: Snapshot, written: WrittenMove, earlier: list[int]) -> list[LegalMove]:
    """A pawn that has captured may keep the name of its first file."""
    takes_pawn = written.captured == "♙" and written.rank == 8
    origins, targets = written.origin_file or 0, written.file
    loose = written._replace(
        origin_file=origins if written.letter else ANY_FILE,
        file=ANY_FILE if takes_pawn else targets,
    )
    return [
        move
        for move in fitting_moves(position, loose)
        if all(
            files >> square % 8 & 1 or files >> _home_file(square, earlier) & 1
            for files, square in ((origins, move.origin), (targets, move.destination))
        )
    ]


def readings(
    position: Snapshot, written: WrittenMove, earlier: Iterable[int]
) -> list[tuple[int, LegalMove]]:
    """Lists the moves that it may be, each with how much speaks against it, the likeliest first."""
    found = [(0, move) for move in fitting_moves(position, written)]
    wings = [mark for mark in written.marks if mark in ("K", "Q", "xK", "xQ")]
    history = list(earlier) if wings or not found else []
    if not found and written.form is Form.DESCRIPTIVE:
        found = [(1, move) for move in _by_home(position, written, history)]
    weighed = []
    for doubt, move in found:
        doubts = [
            _wing_doubt(
                position, move.destination if wing[0] == "x" else move.origin, wing[-1], history
            )
            for wing in wings
        ]
        if None not in doubts:
            is_mismarked = move.gives_check == written.marks.isdisjoint(_CHECKS)
            weighed.append((doubt + sum(filter(None, doubts)) + is_mismarked, move))
    return sorted(weighed)


def spelled_out(move: LegalMove, written: WrittenMove) -> WrittenMove:
    """Gives the move in algebraic form, with the marks that were written."""
    if move.is_castling:
        return written._replace(form=Form.KINGSIDE if move.is_kingside else Form.QUEENSIDE)
    (origin_rank, origin_file), (rank, file) = divmod(move.origin, 8), divmod(move.destination, 8)
    promotion = language_of(written).letter(move.promotion)
    return WrittenMove(
        Form.PLAIN,
        written.letter,
        origin_file,
        origin_rank,
        file,
        rank,
        "",
        promotion,
        written.marks,
    )


def _names(piece: int, square: int, turn: int) -> list[str]:
    """Lists the ways to name a piece, the shortest first."""
    letter, file = _ENGLISH.letter(piece) or "P", FILE_NAMES[square % 8]
    pawns = [f"{file[-1]}P", f"{file}P"] if piece == Piece.PAWN else []
    rank = 1 + (square // 8 ^ 7 * turn)
    return [
        letter,
        *pawns,
        f"{letter}({rank})",
        f"{letter}({file[-1]}{rank})",
        f"{letter}({file}{rank})",
    ]


def _spellings(move: LegalMove, turn: int) -> Iterator[str]:
    file, rank = FILE_NAMES[move.destination % 8], 1 + (move.destination // 8 ^ 7 * turn)
    goals = [f"-{file[-1]}{rank}", f"-{file}{rank}"]
    if move.captured:
        goals = [f"x{name}" for name in _names(move.captured, move.destination, turn)]
    promotion = f"({_ENGLISH.letter(move.promotion)})" if move.promotion else ""
    texts = (
        name + goal + promotion for name in _names(move.piece, move.origin, turn) for goal in goals
    )
    yield from sorted(texts, key=len)


def descriptive_name(position: Snapshot, played: int) -> str:
    """Returns the shortest spelling that fits no other move."""
    move = LegalMove(played)
    algebraic = str(MoveWriter(_ENGLISH)(move))
    if move.is_castling or move.is_null or position.variant != "Standard":
        return algebraic
    return next(
        text + algebraic[len(algebraic.rstrip("+#")) :]
        for text in _spellings(move, position.turn)
        if (written := parse_descriptive(text)) and len(fitting_moves(position, written)) == 1
    )
