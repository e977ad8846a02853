"""Start positions in a text: a FEN, or a list of pieces."""

import re
from typing import NamedTuple

from rokade.engine.pieces import Piece
from rokade.notation.languages import LANGUAGES
from rokade.notation.patterns import expanded, pattern
from rokade.notation.written_move import parse_move
from rokade.text.cues import COLOUR, CUES, any_of
from rokade.text.tokens import byte_size

_KINGS = sorted({language.letter(Piece.KING) for language in LANGUAGES.values()} | {"♚"})
KING_ON_SQUARE = expanded(f"(?:{'|'.join(_KINGS)})<square>")
FEN = pattern("<position.FEN>|<position.MISTYPED_FEN>")
_PIECE = expanded("<position.PIECE>")
_LINK, _WHITE, _BLACK = any_of("pawns", "fillers"), any_of("white"), any_of("black")
# The @ is for a group's name. Its king's letter at the start of a line begins another list.
_PIECES = expanded(
    rf"(?P<@>(?P<@_king>{'|'.join(_KINGS)}) ?<square>(?:(?![^\w\n]{{0,9}}\n\W{{0,9}}"
    rf"(?:(?P=@_king)|♔))(?:[\s,;:.*&]|{_LINK}\b){{1,12}}{_PIECE}){{0,15}})"
)
_ONE_SIDE, _OTHER_SIDE = _PIECES.replace("@", "first"), _PIECES.replace("@", "second")
_LABEL = r"\b(?: ?\([^()\n]{1,40}\))?[\s:*]{1,8}"
_INITIALS = "".join(sorted({word[0] for word in (*CUES["white"], *CUES["black"], *_KINGS)}))
_LIST = re.compile(
    rf"(?=[{_INITIALS}{_INITIALS.upper()}])(?<!\w)"
    rf"(?:(?:(?P<label>(?P<black_first>{_BLACK})|{_WHITE}){_LABEL}|(?<!\.)){_ONE_SIDE}(?(label)"
    rf"(?(black_first)(?!\W*\n\s*\n))(?:\s?\(\d[\w ]{{0,11}}\))?[\s,;./*–-]{{1,12}}"
    rf"(?(black_first){_WHITE}|{_BLACK}){_LABEL}|\s{{0,3}}/\s{{0,3}}){_OTHER_SIDE}"
    # Or else one side's king, where the rest is missing or cannot be read
    rf"|(?:(?<![^\n*])(?:{_WHITE}|{_BLACK}):[ *]*"
    rf"|(?<= / )(?=\w+,? {_PIECE})|(?=[\w ,]{{6,80}} / )){KING_ON_SQUARE})"
)
_REST = rf"<position.CLAUSE>?(?:\r?\n[ *]*\w+[:;][ *]*{KING_ON_SQUARE}<position.CLAUSE>?)?"
_TWO_WORDS = re.compile(rf"\b(?:(?!{_LINK}\b)[a-z]{{2,}}\b ?){{2}}")
_ABOUT_POSITION = re.compile(rf"\b{any_of('diagram')}\b|\n.*\b(?:{_WHITE}|{_BLACK}|mate?)\b")
# The d1 of "Ta1 en d1, pionnen f2" is a rook.
_SECOND_PIECE = re.compile(rf"([A-Z])[a-h]\d,? [a-z]{{2,3}} (?=[a-h]\d.*{any_of('pawns')})")
_BARE_TAIL = re.compile(rf"(?<=[1-8])[ \t;*]*[.:\r\n](?:[\s.*]*{_PIECE})+\Z")
_SIGN_OR_SENTENCE = re.compile(r"[+#!?=-]| (?!mate? [ie]n\b)[a-z]")
_NUMBERED = r"(?<![\w.])(\d{1,3}) ?(<game.DOTS>|\.?) ?(?:<square move>|<move.KINGSIDE>)"
_WHOSE_TURN = re.compile(rf"\b{COLOUR} (?:is )?{any_of('to_move')}")
_LAST_PARAGRAPH = re.compile(r"\n\s*\n(?:(?!\n\s*\n)[\s\S])*\s*\Z")
_FEW_PIECES = 10  # and colons
_AT_HOME = {"K": r"/....K..R$", "Q": r"/R...K...$", "k": r"^....k..r", "q": r"^r...k"}


class StartPosition(NamedTuple):
    start: int
    end: int
    board: str  # as in a FEN, or the words of a list that cannot be read
    rights: list[str]  # the other fields of a FEN, as far as they are given

    def fen(self, number: int = 0, resumes: bool = False) -> str:
        """What the text leaves open follows from the number of the first move."""
        squares = _spelled_out(self.board)  # as in problems, a king and rook at home may castle
        castling = "".join(side for side, home in _AT_HOME.items() if re.search(home, squares))
        assumed = ["b" if resumes else "w", castling or "-", "-", "0", "1"]
        fields = [*self.rights, *assumed[len(self.rights) :]]
        return " ".join([self.board, *fields[:4], str(number or fields[4])])

    def distance_to(self, board: str) -> int:
        """On how many squares the two boards differ."""
        return sum(map(str.__ne__, _spelled_out(self.board), _spelled_out(board)))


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


def _are_moves(count: int, after: str) -> bool:
    """The last words of a list may be a solution without numbers. What comes after them tells."""
    if _WHOSE_TURN.match(after.lstrip(" \t\r\n.*(")):
        return False
    if _SIGN_OR_SENTENCE.match(after):
        return True
    move = pattern(_NUMBERED).search(after)
    return not move or 2 * (int(move[1]) - 1) + (move[2] not in ("", ".")) == count


def _turn_said(text: str, floor: int, start: int, end: int, limit: int) -> re.Match[str] | None:
    """Words below a position count before those above it. The next position is at `limit`."""
    before = text[floor:start].rstrip()
    above = _WHOSE_TURN.search(text, floor + max(len(before) - 80, before.rfind("\n") + 1), start)
    below = text[end : min(limit, end + 200)]
    if limit == end + len(below) < len(text):  # so the last words may stand above that one
        is_unbroken = above and not re.search(r"\n\s*\n", text[above.end() : limit])
        below = "" if is_unbroken else _LAST_PARAGRAPH.sub("", below)
    return _WHOSE_TURN.search(text, end, end + min(len(below), 80)) or above


def _is_plan(match: re.Match[str], rest: str) -> bool:
    """A few moves may look like a list: "Re1/Rd1", or "Kh1, f4 / Kh8, f5" in a sentence."""
    lead = re.split(r"[.:!?\n]", match.string[max(0, match.start() - 80) : match.start()])[-1]
    around = f"{lead}\n{rest.partition('(')[0]}"
    count = len(re.findall(rf"{_PIECE}|:", f"{match[0]} {around}"))
    is_told = _TWO_WORDS.search(around) and not _ABOUT_POSITION.search(around)
    return count < (_FEW_PIECES if is_told else 3)


def _listed(match: re.Match[str], limit: int) -> tuple[str | None, int]:
    """Its board and its end, which may be a line break or a full stop with no comma after it."""
    text, end, board = match.string, match.end(), None
    if match["second"] and (tail := _BARE_TAIL.search(text, match.start("second"), end)):
        are_moves = _are_moves(len(re.findall(_PIECE, tail[0])), text[end:limit])
        end = tail.start() if are_moves else end
    rest = pattern(_REST).findall(text[end : end + 260])[0]
    if match["second"] and not pattern("<position.SLIP>").match(rest[: limit - end]):
        lists = [match["first"], text[match.start("second") : end]]
        white, black = lists[::-1] if match["black_first"] else lists
        board = _board(white, black, is_english="white" in match[0].lower())
    if not board:  # its words stand in for one, and are reported as a bad FEN
        end += len(rest)
        board = ",".join(re.findall(r"[^\s,*/]+", text[match.start() : end]))
    return None if _is_plan(match, rest) else board, end


def positions_in(data: bytearray, start: int, end: int) -> list[StartPosition]:
    text, positions, done, floor = data[start:end].decode(errors="surrogateescape"), [], 0, 0
    fens = FEN.finditer(text) if re.search(r"/\w+/\w+/", text) else ()
    matches = sorted([*fens, *_LIST.finditer(text)], key=re.Match.start)
    for match, limit in zip(matches, [*map(re.Match.start, matches[1:]), len(text)], strict=False):
        fen, end = (match[0], match.end()) if match.re is FEN else _listed(match, limit)
        if fen and match.start() >= done:
            first = start + byte_size(text[done : match.start()])
            start, done = start + byte_size(text[done:end]), end
            board, *rights = fen.split()
            said = _turn_said(text, floor, match.start(), end, limit)
            floor = max(end, said.end() if said else 0)  # such words serve one position
            turn = ["b"] if said and not said["white"] else []
            positions.append(StartPosition(first, start, board, rights or turn))
    return positions
