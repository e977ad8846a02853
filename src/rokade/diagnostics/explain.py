"""Puts a finding into words."""

from rokade import limits
from rokade.diagnostics.illegal import Explanation, IllegalMove, fits_origin
from rokade.diagnostics.messages import Messages
from rokade.diagnostics.variants import explain_in_variant
from rokade.engine.endings import NAMES
from rokade.engine.fen import PROBLEMS
from rokade.engine.pieces import Color, Piece
from rokade.engine.snapshot import LegalMove, Snapshot
from rokade.game.headers.tags import KNOWN_TAGS
from rokade.game.model.values import RESULT_TEXTS
from rokade.notation.closeness import closest_moves
from rokade.notation.languages import ALPHABET, LANGUAGE_CODES, LANGUAGES, PIECES, Language
from rokade.notation.letterings import MAX_LANGUAGE_ROWS
from rokade.notation.reader import MoveReader
from rokade.notation.san import MoveWriter
from rokade.notation.written_move import Form, WrittenMove, parse_move

_LIMITS = {
    "game-size": limits.MAX_GAME_SIZE,
    "variation-depth": limits.MAX_DEPTH,
    "word-length": limits.MAX_WORD_LENGTH,
    "spellings": limits.MAX_SPELLINGS,
    "loose-words": limits.MAX_LOOSE_WORDS,
    "diagnostics": limits.MAX_DIAGNOSTICS,
}


def move_number(numbered_ply: int) -> str:
    """ "12." or "12...", from twice the number plus one for Black."""
    return f"{numbered_ply // 2}{'...' if numbered_ply % 2 else '.'}"


def explain_plainly(
    reason: str, detail: int, token: str, language: Language, result: int, say: Messages
) -> Explanation:
    """For the findings that need no board. What `detail` holds depends on the reason."""
    values: dict[str, object] = {"token": token, "result": RESULT_TEXTS.get(result)}
    suggestions = []
    match reason:
        case "fen":
            reason = PROBLEMS[detail]
        case "several-languages" if not detail:
            return Explanation(reason, say("several-letterings"))
        case "several-languages":
            first, second = (
                LANGUAGES[LANGUAGE_CODES[row]] for row in divmod(detail, MAX_LANGUAGE_ROWS)
            )
            values.update(first=say.language(first), second=say.language(second))
        case "foreign-letter":
            values.update(
                letter=ALPHABET[detail],
                language=say.language(language),
                letters="".join(map(language.letter, PIECES)),
            )
        case "shared-letters":
            target = LANGUAGES[LANGUAGE_CODES[detail]]
            values.update(language=say.language(target), option=f"--from {target.code}")
        case "other-piece" | "lower-case-piece":
            values["piece"] = say.piece(detail)
        case "out-of-step":
            values["number"] = move_number(detail)
        case "other-ending" | "play-after-draw":
            values["ending"] = say(NAMES[detail])
        case "other-tag" | "other-words":
            values["other"] = RESULT_TEXTS[detail]
        case "no-fifty-moves":
            values["plies"] = detail
        case "win-without-material" | "by-resignation":
            values["side"] = say.side(detail)
        case "unknown-word":
            values["example"] = f"{language.letter(Piece.KNIGHT)}f3"
        case "missing-tag":
            values["tag"] = KNOWN_TAGS[detail]
        case "not-canonical":
            values["canonical"] = canonical = MoveWriter(language)(detail)
            suggestions = [canonical]
        case _ if reason in _LIMITS:
            values["limit"] = say.number(_LIMITS[reason])
    return Explanation(reason, say(reason, **values), (), tuple(suggestions))


def explain_mate(position: Snapshot, winner: int, language: Language, say: Messages) -> Explanation:
    """The full search begins as the one that found the mate, so it ends as soon."""
    write, first = MoveWriter(language), 2 * position.fullmove_number + position.turn
    moves = position.described(position.can_mate(Color(winner), "full")[1])
    words = [
        f"{move_number(ply)} {write(move)}" if ply == first or ply % 2 == 0 else write(move)
        for ply, move in enumerate(moves, first)
    ]
    reason = "draw-with-material"
    return Explanation(reason, say(reason, side=say.side(winner), moves=" ".join(words)))


def explain_on_board(
    reason: str,
    token: str,
    position: Snapshot,
    written: WrittenMove,
    language: Language,
    other: str | None,
    say: Messages,
) -> Explanation:
    """`other` is a move in the game's language, to set against one that is not."""
    moves = position.legal_moves()
    write = MoveWriter(language)
    if written.form is Form.DESCRIPTIVE and reason == "illegal":
        return _explain_descriptive(position, written, language, say)
    if reason == "several-pieces":
        readings = [move for move in moves if _could_be(move, written, language)]
        if written.form is Form.DESCRIPTIVE:
            readings = list(map(LegalMove, MoveReader(language.code).described(position, written)))
        texts = [write(move) for move in readings]
        squares = [square for move in readings for square in (move.origin, move.destination)]
        return Explanation(reason, say(reason, readings=say.listing(texts, "or")), squares, texts)
    if reason == "illegal":
        explanation = (
            explain_in_variant(position, written, language, say)
            or IllegalMove(position, written, language, say).explain()
        )
    elif reason == "two-languages":
        explanation = Explanation(reason, _two_languages(token, written, language, other, say))
    else:
        explanation = Explanation(reason, say(reason, example=f"{language.letter(Piece.KNIGHT)}f3"))
    return explanation._replace(
        suggestions=[write(move) for move in closest_moves(token, moves, language)]
    )


def _explain_descriptive(
    position: Snapshot, written: WrittenMove, language: Language, say: Messages
) -> Explanation:
    """Explains the algebraic move that it stands for, if it names one square or one capture."""
    targets = [file for file in range(8) if written.file >> file & 1]
    plain = WrittenMove(Form.BY_VICTIM, written.letter, captured=written.captured)
    if not written.captured:
        file = targets[0] if len(targets) == 1 and not written.letter else None
        rank = written.rank ^ 7 * position.turn
        plain = WrittenMove(
            Form.PLAIN, written.letter, file, None, targets[0], rank, "", written.promotion
        )
    read = MoveReader(language.code)
    is_plain = (
        (written.captured or len(targets) == 1)
        and not read(position, plain)
        and read.objection == "illegal"
    )
    if is_plain:
        return IllegalMove(position, plain, language, say).explain()
    piece = say.piece(language.piece(written.letter) or Piece.PAWN)
    return Explanation(
        "cannot-reach", say("fits-no-move", side=say.side(position.turn), piece=piece)
    )


def _could_be(move: LegalMove, written: WrittenMove, language: Language) -> bool:
    if written.form is Form.EITHER_SIDE:
        return move.is_castling
    if written.form is Form.BY_VICTIM:
        return (move.piece, move.captured) == (
            language.piece(written.letter),
            language.piece(written.captured),
        )
    is_rankless = written.form is Form.RANKLESS
    return (
        (
            move.destination % 8 == written.file
            if is_rankless
            else move.destination == written.target
        )
        and move.piece == language.piece(written.letter)
        and move.promotion == (language.piece(written.promotion) if written.promotion else 0)
        and fits_origin(written, move.origin)
        and not (move.is_castling or move.is_drop)
    )


def _two_languages(
    token: str, written: WrittenMove, native: Language, other: str | None, say: Messages
) -> str:
    letter = min(letter for letter in written.letters if letter not in native.alphabet)
    foreign = say.language(next(row for row in LANGUAGES.values() if letter in row.letters))
    if other is None:
        return say("no-one-language", token=token, foreign=foreign)
    return say(
        "two-languages", token=token, foreign=foreign, other=other, native=say.language(native)
    )


def read_or_refuse(read: MoveReader, position: Snapshot, text: str) -> int:
    """The move that `text` stands for, or `ValueError` with the rule that it breaks."""
    written = parse_move(text) or parse_move(text.strip().rstrip("!?"))
    if written is None:
        raise ValueError(f"{text!r} is not a move")
    if move := read(position, written):
        return move
    say, reason, language, token = Messages(), read.objection, read.language, text.strip()
    if reason == "foreign-letter":
        letter = min(written.letters - set(language.alphabet))
        why = explain_plainly(reason, ALPHABET.index(letter), token, language, 0, say).text
    elif reason == "several-languages":
        why = say("several-letterings")
    else:
        why = explain_on_board(reason, token, position, written, language, None, say).text
    raise ValueError(f"{move_number(2 * position.fullmove_number + position.turn)} {token}: {why}")
