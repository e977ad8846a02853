"""Start positions in a text: a FEN, or a list of pieces."""

import re
from typing import NamedTuple

from rokade.engine.pieces import Piece
from rokade.notation.languages import LANGUAGES
from rokade.notation.patterns import expanded, pattern
from rokade.notation.written_move import parse_move
from rokade.text.cues import any_of
from rokade.text.tokens import byte_size

_KINGS = sorted({language.letter(Piece.KING) for language in LANGUAGES.values()} | {"♚"})
KING_ON_SQUARE = expanded(f"(?:{'|'.join(_KINGS)})<square>")
FEN = re.compile(
    r"(?<![\w/])[1-8KQRBNPkqrbnp]{1,9}(?:/[1-8KQRBNPkqrbnp]{1,9}){7}(?![\w/])"
    r"(?P<rest> +[wb] +(?:-|[KQkqA-Ha-h]{1,4}) +(?:-|[a-h][36])(?: +\d+ +\d+(?![\d.]))?| +[wb]\b)?"
)
_PIECE = expanded(r"(?:(?![a-z])<move.LETTER> ?)?<square>\b")
# A short word that stands as a piece does, as Tal or Pb9
_ODD_WORD = r"(?:[^\W\d]{1,3}\d\d?|[A-Z][a-h]\w?|[a-h]l)"
_SLIP = rf"(?!{_PIECE})(?:(?<=, ){_ODD_WORD}(?![^,;./\r\n])|(?<=\d ){_ODD_WORD}(?= {_PIECE}| ?/))"
_BETWEEN = rf"(?:[\s,;:.*]|{any_of('pawns', 'fillers')}\b){{1,12}}"
# The @ is for a group's name. Its king's letter at the start of a line begins another list.
_PIECES = expanded(
    rf"(?P<@>(?P<@_king>{'|'.join(_KINGS)})<square>"
    rf"(?:(?![^\w\n]{{0,9}}\n\W{{0,9}}(?:(?P=@_king)|♔)){_BETWEEN}(?:{_PIECE}|{_SLIP})){{0,15}})"
)
_LABEL = r"\b(?: ?\([^()\n]{1,40}\))?[\s:*]{1,8}"
_LIST = re.compile(
    rf"(?<!\w)(?:{any_of('white')}{_LABEL}{_PIECES.replace('@', 'white')}(?:\s?\(\d\d?\))?"
    rf"[\s,;./*–-]{{1,12}}{any_of('black')}{_LABEL}{_PIECES.replace('@', 'black')}"
    rf"|(?<!\.){_PIECES.replace('@', 'first')}\s{{0,3}}/\s{{0,3}}{_PIECES.replace('@', 'second')})"
)
# The d1 of "Ta1 en d1, pionnen f2" is a rook.
_SECOND_PIECE = re.compile(rf"([A-Z])[a-h]\d,? [a-z]{{2,3}} (?=[a-h]\d.*{any_of('pawns')})")
_BARE_TAIL = re.compile(rf"(?<=[1-8])[ \t;*]*[.\r\n](?:[\s.*]*{_PIECE})+\Z")
_SIGN_OR_SENTENCE = re.compile(r"[+#!?=-]| (?!mate? [ie]n\b)[a-z]")
_NUMBERED = r"(?<![\w.])(\d{1,3}) ?(<game.DOTS>|\.?) ?(?:<square move>|<move.KINGSIDE>)"
_WHOSE_TURN = re.compile(
    rf"\b(?:(?P<black>{any_of('black')})|{any_of('white')}) (?:is )?{any_of('to_move')}"
)
_LAST_PARAGRAPH = re.compile(r"\n\s*\n(?:(?!\n\s*\n)[\s\S])*\s*\Z")
_LOOK_AHEAD = 2000  # characters after a list that may tell where it ends
_AT_HOME = {"K": r"/....K..R$", "Q": r"/R...K...$", "k": r"^....k..r", "q": r"^r...k"}


class StartPosition(NamedTuple):
    start: int
    end: int
    board: str
    rights: list[str]  # the other fields of a FEN, as far as they are given
    is_blacks_turn: bool

    def fen(self, number: int = 0, resumes: bool = False) -> str:
        """What the text leaves open follows from the number of the first move."""
        assumed = ["b" if resumes or self.is_blacks_turn else "w", self._castling(), "-", "0", "1"]
        fields = [*self.rights, *assumed[len(self.rights) :]]
        return " ".join([self.board, *fields[:4], str(number or fields[4])])

    def distance_to(self, board: str) -> int:
        """On how many squares the two boards differ."""
        return sum(map(str.__ne__, _spelled_out(self.board), _spelled_out(board)))

    def _castling(self) -> str:
        """As in problems: a king and a rook at home have not moved."""
        squares = _spelled_out(self.board)
        return "".join(side for side, home in _AT_HOME.items() if re.search(home, squares)) or "-"


def _spelled_out(board: str) -> str:
    return re.sub(r"\d", lambda run: "." * int(run[0]), board)


def _board(white: str, black: str, is_english: bool) -> str | None:
    listed_pieces = [
        (is_black, written)
        for is_black, listed in enumerate((white, black))
        for placed in re.findall(_PIECE, _SECOND_PIECE.sub(r"\g<0>\1", listed))
        if (written := parse_move(placed.replace(" ", "")))
    ]
    if len({written.target for _, written in listed_pieces}) < len(listed_pieces):
        return None
    is_english = is_english or bool(re.search("[QRBN]", white + black))
    for language in LANGUAGES.values():
        pieces = [language.piece(written.letter) for _, written in listed_pieces]
        # A P is a Dutch knight, unless English letters or labels stand beside it.
        is_pawn_letter = language.code == "en" and not is_english
        if None in pieces or pieces[0] != Piece.KING or (is_pawn_letter and "P" in white + black):
            continue
        squares = ["."] * 64
        for (is_black, written), piece in zip(listed_pieces, pieces, strict=True):
            letter = LANGUAGES["en"].letter(piece or 0) or "P"
            squares[written.target] = letter.lower() if is_black else letter
        ranks = "/".join("".join(squares[first : first + 8]) for first in range(56, -1, -8))
        return re.sub(r"\.+", lambda run: str(len(run[0])), ranks)
    return None


def _next_position(text: str) -> int:
    starts = [found.start() for form in (FEN, _LIST) if (found := form.search(text))]
    return min(starts, default=len(text))


def _are_moves(count: int, after: str) -> bool:
    """The last words of a list may be a solution without numbers. What comes after them tells."""
    if _WHOSE_TURN.match(after.lstrip(" \t\r\n.*(")):
        return False
    if _SIGN_OR_SENTENCE.match(after):
        return True
    move = pattern(_NUMBERED).search(after, 0, _next_position(after))
    return not move or 2 * (int(move[1]) - 1) + (move[2] not in ("", ".")) == count


def _turn_said(text: str, floor: int, start: int, end: int) -> re.Match[str] | None:
    """Words below a position count, unless they stand above the next one, or as its own do."""
    before = text[floor:start].rstrip()
    line = floor + max(len(before) - 80, before.rfind("\n") + 1)
    above, after = _WHOSE_TURN.search(text, line, start), text[end : end + 200]
    if (size := _next_position(after)) < len(after):
        size = 0 if above else len(_LAST_PARAGRAPH.sub("", after[:size]))
    return _WHOSE_TURN.search(text, end, end + min(size, 80)) or above


def _listed(match: re.Match[str]) -> tuple[str, int]:
    """Its board and its end, which may be a line break or a full stop with no comma after it."""
    white, black = ("white", "black") if match["black"] else ("first", "second")
    text, end = match.string, match.end()
    if tail := _BARE_TAIL.search(text, match.start(black), end):
        are_moves = _are_moves(len(re.findall(_PIECE, tail[0])), text[end : end + _LOOK_AHEAD])
        end = tail.start() if are_moves else end
    is_english = match[0][:5].lower() == "white"
    lists = match[white], text[match.start(black) : end]
    board = None if re.search(_SLIP, text[match.start() : end]) else _board(*lists, is_english)
    # Lists that give no board stand in for one, and are then reported as a bad FEN.
    return board or re.sub(r"[\s,]+", ",", "/".join(lists)), end


def positions_in(data: bytearray, start: int, end: int) -> list[StartPosition]:
    text, positions, done, floor = data[start:end].decode(errors="surrogateescape"), [], 0, 0
    fens = FEN.finditer(text) if re.search(r"/\w+/\w+/", text) else ()
    for match in sorted([*fens, *_LIST.finditer(text)], key=re.Match.start):
        fen, end = (match[0], match.end()) if match.re is FEN else _listed(match)
        if match.start() >= done:
            first = start + byte_size(text[done : match.start()])
            start, done = start + byte_size(text[done:end]), end
            board, *rights = fen.split()
            said = _turn_said(text, floor, match.start(), end)
            floor = max(end, said.end() if said else 0)  # such words serve one position
            is_blacks_turn = bool(said and said["black"])
            positions.append(StartPosition(first, start, board, rights, is_blacks_turn))
    return positions
