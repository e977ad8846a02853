"""Writes club reports with several games, slips and many layouts, and says what was played."""

import random
import re
from dataclasses import dataclass, field
from typing import NamedTuple

import chess
import chess.pgn

from articles import parts_of

DUTCH, ENGLISH = str.maketrans("QRBN", "DTLP"), str.maketrans("DTLP", "QRBN")
LAYOUTS = ("own lines", "own lines", "lines", "run-on", "run-on", "bold", "class", "italic notes")
REMARKS = (
    "Rustig gespeeld.", "Hier dacht wit lang over.", "Een scherpe keus!", "Zwart staat gedrongen.",
    "De tijd begon te dringen.", "Wat nu?", "Wit dacht lang na.", "Dat kan ook.", "Een fout.",
    "De pion op {square} is zwak.", "{square} wordt nu zwak.", "Zwart koos voor rust.",
    "Het dreigt remise te worden.", "Niet slecht, maar de druk op {square} blijft.",
    "De bedoeling is {bare}.", "Alles draait om {bare}.", "Het thema: {bare}.",
    "{bare} lag meer voor de hand.", "Ik zie het niet meer.",
)  # fmt: skip
SIDE_LINES = (
    "Beter is {}.", "Sterker was {} met goed spel.", "Na {} staat wit beter.", "Niet {}.",
    "{} kan ook.", "{} was het proberen waard.", "{} en de stelling is gelijk.", "{}.", "{}.",
    "Beter is evt. {}.", "Mogelijk is vb. {}.", "Beter lijkt mij hier toch {}.", "({})",
    "(of {} met kansen)", "Let eens op: {}.", "Wit zag {} over het hoofd.", "Er was {} te zien.",
    "{} 1-0 Alfa - Bravo, 1998.", "Zie {} remise.", "Nodig was {}.", "Beter was {}.", "Of {}.",
    "Nu zou {} volgen.", "Daarop zou {} komen.", "Een valletje: {}.", "Dreigt {}.",
    "Er dreigt {} mat.", "Een valletje: {} mat.", "{} en zwart wint.", "{}",
)  # fmt: skip
TRANSPOSITIONS = ("Dit ontstaat ook na {}.", "Een andere volgorde is {}.", "Vergelijk {}.")
MISLEADING = ("Vorig jaar speelde ik {}.", "Toen volgde {} en zwart gaf op.")
LEADS = ("Daarna volgde", "Hij speelde", "Wit koos", "Zwart antwoordde", "Er volgde:", "En dus") * 3
LEADS += ("Toen", "Na")
FILLERS = (
    "Het was druk in de zaal.", "Aan de andere borden gebeurde weinig.", "Volgende week meer.",
    "Hij opent altijd met {opening} en is daar tevreden mee.", "Tegen {opening} had ik niets.",
    "{opening} is een bekende opening.", "Wij bekeken {opening}.", "De kenners: {opening} is goed.",
    "Ergens zat {middle} in de stelling.", "Na {middle} was het uit.",
)  # fmt: skip
INTRODUCTIONS = ("De partij ging zo:", "Hij speelde", "Delta had wit tegen Echo:", "We zagen", "")
HEADINGS = ("Alfa - Bravo", "Delta (1850) - Echo (1720)", "Wit: Alfa\nZwart: Bravo")
ENDINGS = (
    "1-0", "0-1", "½-½", "en wit gaf op.", "remise.", "mat.", "en won later.",
    "Zwart zag het en gaf op.", "", "",
)  # fmt: skip
KINDS = ("game", "short", "annotated") * 3 + (
    "fragment",
    "fragment",
    "puzzle",
    "puzzle",
    "bare",
    "list",
    "broken off",
)
LABELS = ("Partij 2:", "Zetten:", "Tegen Alfa:", "Ronde 3, met wit:", "Het ging snel:")
TITLE = "Uit de derde ronde van de interne competitie, gespeeld op vier maart in het clubhuis"
SHORTEST_IN_SENTENCE = 10  # plies; fewer are an opening that it quotes, and no game
SLIPS = ("miswritten", "illegal", "left out", "misnumbered", "in words")


class Played(NamedTuple):
    start: int  # of its first move
    moves: list[str] | None  # in UCI; None if it has a fault, or no start position


@dataclass
class Report:
    dice: random.Random
    layout: str
    omits_checks: bool
    text: str = ""
    styles: list[tuple[int, str]] = field(default_factory=list)  # from which byte on
    games: list[Played] = field(default_factory=list)

    def add(self, words: str, style: str = "", gap: str = " ") -> int:
        """Returns the byte at which they begin."""
        self.text = self.text.rstrip(" ") + gap * bool(self.text)
        self.styles.append((len(self.text.encode()), style))
        self.text += words
        return self.styles[-1][0]

    def chance(self, share: float) -> bool:
        return self.dice.random() < share


def _written(board: chess.Board, moves: list[chess.Move], dots: str = "...") -> list[str]:
    board, words = board.copy(stack=False), []
    for move in moves:
        number = f"{board.fullmove_number}{'.' if board.turn else dots}"
        words.append(number * (board.turn or not words) + board.san_and_push(move).translate(DUTCH))
    return words


def _side_line(board: chess.Board, game: list[chess.Move], dice: random.Random) -> list[chess.Move]:
    """It differs at once, and then takes up the game's own moves where it can, as real ones do."""
    board, moves = board.copy(stack=False), []
    for _ in range(dice.choice([1, 1, 2, 2, 3, 4, 5, 7, 12])):
        legal = [move for move in board.legal_moves if moves or move not in game[:1]]
        known = [move for move in game[:8] if move in legal]
        if not legal:
            break
        moves.append(dice.choice(known if known and dice.random() < 0.5 else legal))
        board.push(moves[-1])
    return moves


def _note(report: Report, board: chess.Board, later: list[chess.Move]) -> str:
    """`board` has the game so far."""
    dice, sentences = report.dice, []
    for _ in range(dice.choice([1, 1, 1, 2, 2, 3, 5])):
        earlier, game = board.copy(), [*later]
        for _ in range(min(len(board.move_stack), dice.choice([0, 0, 1, 1, 1, 1, 2, 3]))):
            game.insert(0, earlier.pop())
        words = _written(earlier, _side_line(earlier, game, dice)) or ["e4"]
        bare, square = words[0].lstrip("0123456789."), dice.choice(chess.SQUARE_NAMES)
        is_line = report.chance(0.55) and earlier.ply() > 0
        template = dice.choice(
            MISLEADING if report.chance(0.01) else SIDE_LINES if is_line else REMARKS
        )
        if template == "{}." and not sentences and report.layout in ("own lines", "lines"):
            template = "{} is iets anders."  # a line of moves alone is the game's
        line = " ".join(words).translate(ENGLISH if report.chance(0.05) else {})
        sentences.append(template.format(line, square=square, bare=bare))
    if later and 4 < board.ply() < 24 and board.root() == chess.Board() and report.chance(0.08):
        line = " ".join(_written(chess.Board(), board.move_stack))
        sentences.append(dice.choice(TRANSPOSITIONS).format(line))
    note = " ".join(sentences)
    return note if re.search("[a-z]{4}|[(]", note) else f"Zie {note}"


def _with_slip(words: list[str], place: int, kind: str, off: int) -> list[str]:
    number, move = re.findall(r"(\d*\.* ?)(.*)", words[place])[0]
    changed = {
        "miswritten": number + re.sub(r"[1-8](?=\D*$)", "9", move.replace("O-O", "e1")),
        "illegal": number + "Kd5",
        "left out": "",
        "misnumbered": re.sub(r"\d+", lambda found: str(int(found[0]) + off), number) + move,
        "in words": number + "paard slaat",
    }[kind]
    return [word for word in (*words[:place], changed, *words[place + 1 :]) if word]


def _as_habit(words: str, report: Report) -> str:
    """Some writers mark no checks, and all now and then mark one wrongly."""
    words = words.replace("+", "") if report.omits_checks else words
    return re.sub(r"(?<=[a-h][1-8])(?= |$)", lambda _: "+" * report.chance(0.002), words)


def _add_runs(report: Report, parts: list[tuple[str, bool]], gap: str) -> int:
    """Returns where the first move stands."""
    dice, layout, starts = report.dice, report.layout, []
    between = {"own lines": "\n\n", "lines": "\n"}.get(layout, " ")
    for place, (words, is_main) in enumerate(parts):
        style = {"bold": "bold", "class": "main"}.get(layout, "") if is_main else ""
        style = "italic" if layout == "italic notes" and not is_main else style
        gap = gap if not place else "\n\n" if report.chance(0.08) and not is_main else between
        if (
            is_main
            and place
            and not parts[place - 1][1]
            and report.chance(0.15 if between == " " else 0.04)
        ):
            report.add(dice.choice(LEADS), gap=" ")
            gap = " "
        words += dice.choice(["", "", "", ".", " en zo ging het door."]) * (
            is_main and report.chance(0.2 if between == " " else 0.05)
        )
        words = _as_habit(words, report)
        starts.append(report.add(words, style, gap) + len(re.match(r"(\d+\.+ ?)?", words)[0]))
    return starts[0]


def _add_game(report: Report, board: chess.Board, moves: list[chess.Move], gap: str) -> int:
    """From `board` on, with notes. Returns where its first move stands."""
    dice, parts, board = report.dice, [], board.copy()
    dots = ". " if "lines" in report.layout and report.chance(0.15) else "..."
    often = dice.choice([0, 0.05, 0.15, 0.3] if len(moves) > 14 else [0, 0.2, 0.4])
    slip = dice.choice(SLIPS) if report.chance(0.1) and len(moves) > 5 else ""
    slip_at, run = dice.choice([len(moves) - 1, *range(4, len(moves))]) if slip else -1, []
    slip = "illegal" if slip in ("left out", "in words") and slip_at > len(moves) - 3 else slip
    for ply, move in enumerate(moves):
        run.append(move)
        is_last = ply == len(moves) - 1
        if not (is_last or report.chance(0.3 if ply == slip_at else often)):
            continue
        words = _written(board, run, dots)
        if ply - len(run) < slip_at <= ply:
            place = slip_at - ply - 1 + len(run)
            slip = slip if slip != "misnumbered" or "." in words[place] else "illegal"
            words = _with_slip(words, place, slip, dice.choice([-1, 1, 10]))
        elif not board.turn and parts and len(run) > 1 and report.chance(0.04):
            words[0] = words[0].lstrip("0123456789. ")
        while run:
            before = board.copy(stack=False)
            board.push(run.pop(0))
        parts += [(" ".join(words), True)] * bool(words)
        ending = dice.choice(ENDINGS) if is_last and not board.is_checkmate() else ""
        parts[-1] = (f"{parts[-1][0]} {ending}".strip(), parts[-1][1])
        if ply == slip_at and report.chance(0.5):
            mended = _written(before, [move])
            parts.append((dice.choice(SIDE_LINES[:4]).format(*mended), False))
        elif not is_last or (often and report.chance(0.6)):
            parts.append((_note(report, board, moves[ply + 1 :]), False))
        if not is_last and report.chance(0.03):
            shown = board.copy()
            for other in _side_line(board, [], dice) if report.chance(0.2) else ():
                shown.push(other)
            shown = board if shown.is_legal(moves[ply + 1]) and shown.turn == board.turn else shown
            parts.append((f"\n\nDiagram\n{shown.fen()}\n\nZo stond het.", False))
    if not ending and report.chance(0.3):
        parts.append((dice.choice(["\n\n", "\n\n", ""]) + dice.choice(ENDINGS[:3]), False))
    start = _add_runs(report, parts, gap)
    is_sound = slip in ("", "misnumbered")
    report.games.append(Played(start, [move.uci() for move in moves] if is_sound else None))
    return start


def _add_filler(report: Report, moves: list[chess.Move], gap: str) -> None:
    dice, board = report.dice, chess.Board()
    plies = dice.choice([1, 1, 2, 3, 4, 5, 6, 7, 8, 8, 12, 16])
    opening = " ".join(_written(board, moves[:plies]))
    for move in moves[: len(moves) // 2]:
        board.push(move)
    middle = " ".join(_written(board, moves[board.ply() :][: dice.choice([1, 1, 2])]))
    template = dice.choice(
        FILLERS if len(opening) < 16 and report.text else FILLERS[:5] + FILLERS[6:]
    )
    start = report.add(template.format(opening=opening, middle=middle), gap=gap)
    if plies >= SHORTEST_IN_SENTENCE and "{opening}" in template:
        start += template.index("{opening}") + len("1.")
        report.games.append(Played(start, [move.uci() for move in moves[:plies]]))


def _add_sequel(report: Report, board: chess.Board, moves: list[chess.Move], played: int) -> None:
    """Another position, whose moves would be legal in the game before it as well."""
    for move in moves[:played]:
        board.push(move)
    pawns = [*chess.SquareSet(board.pawns)]
    for square in report.dice.sample(pawns, 5) if len(pawns) >= 5 else ():
        board.remove_piece_at(square)
    if len(pawns) >= 5 and board.is_valid() and any(map(board.is_legal, moves[played:][:1])):
        report.add(board.fen(), gap="\n\n")
        _add_game(report, chess.Board(board.fen()), moves[played:][:1], "\n")


def _add_item(report: Report, game: chess.pgn.Game, kind: str) -> None:
    dice, moves, board = report.dice, [*game.mainline_moves()], chess.Board()
    has_heading, gap = report.chance(0.25 if kind == "short" else 0.5), "\n\n"
    if has_heading:
        report.add(dice.choice(HEADINGS), gap="\n\n")
        gap = dice.choice(["\n", "\n\n"])
    elif kind in ("game", "annotated") and report.chance(0.2):
        report.add(dice.choice(["Partij 2", "Bord 3", TITLE]), gap="\n\n")
        gap = "\n"
    if kind == "annotated":
        # Database programs print no full stop after a side line.
        stop = r"(?<=[1-8+#O])\.(?= |$)" if report.chance(0.4) else "$^"
        parts = [(re.sub(stop, "", words), is_main) for words, is_main in parts_of(game) if words]
        start = _add_runs(report, parts, gap)
        report.games.append(Played(start, [move.uci() for move in moves]))
    elif kind == "list":
        for _ in range(dice.choice([1, 2, 3])):
            report.add(dice.choice(LABELS), gap=gap)
            listed, gap = moves[: dice.randrange(4, 16)], "\n"
            words = " ".join([*_written(board, listed), dice.choice(ENDINGS[:3] + ENDINGS[-2:])])
            start = report.add(words.strip()) + len("1.")
            report.games.append(Played(start, [move.uci() for move in listed]))
    elif kind == "broken off":
        words = _written(board, listed := moves[: dice.randrange(2, 7)])
        slip_at = dice.randrange(3 * len(words))
        words = _with_slip(words, slip_at, "illegal", 0) if slip_at < len(words) else words
        start = report.add(f"{' '.join(words)} {dice.choice(['1-0', ''])}".strip(), gap=gap) + 2
        is_sound = slip_at >= len(words)
        report.games.append(Played(start, [move.uci() for move in listed] if is_sound else None))
    elif kind == "bare":
        moves = moves[: dice.randrange(4, 30)]
        words = [word.lstrip("0123456789. ") for word in _written(board, moves)]
        cut = dice.randrange(2, len(words) - 1) if report.chance(0.3) else len(words)
        parts = [
            (" ".join(words[:cut]), True),
            (dice.choice(REMARKS[:5]), False),
            (" ".join(words[cut:]), True),
        ]
        start = _add_runs(report, parts if words[cut:] else parts[:1], gap)
        report.games.append(Played(start, [move.uci() for move in moves]))
    elif kind in ("game", "short"):
        if (
            introduction := dice.choice(INTRODUCTIONS)
            if kind == "short" or report.chance(0.2)
            else ""
        ):
            report.add(introduction, gap=gap if report.chance(0.8) else " ")
            gap = dice.choice([" ", " ", "\n"])
        least = 12 if gap == " " and not (has_heading or "speelde" in introduction) else 4
        _add_game(report, board, moves[: dice.randrange(least, 15 if kind == "short" else 70)], gap)
    else:
        cut = dice.randrange(len(moves) // 3, len(moves) - 3)
        for move in moves[:cut]:
            board.push(move)
        if kind == "puzzle" and report.chance(0.6):
            board = chess.Board(board.epd() + " 0 1")
        if kind == "puzzle" or (not has_heading and report.chance(0.6)):
            report.add(board.fen() if kind == "puzzle" else "Zie het diagram. Er volgde:", gap=gap)
            gap = dice.choice(["\n", "\n", "\n\n", " "])
        rest = moves[cut:][: dice.choice([1, 1, 2, 3, 4, 6] if kind == "puzzle" else range(3, 16))]
        start = _add_game(report, board, rest, gap)
        report.games[-1] = report.games[-1] if kind == "puzzle" else Played(start, None)
        if kind == "puzzle" and report.chance(0.3):
            _add_sequel(report, board, moves[cut:], len(rest))


def report_of(games: list[chess.pgn.Game], seed: int) -> Report:
    dice = random.Random(seed)
    report = Report(dice, dice.choice(LAYOUTS), dice.random() < 0.15)
    annotated = [game for game in games if len(parts_of(game)) > 10] or games
    kinds = ["puzzle"] if report.chance(0.1) else KINDS
    for _ in range(dice.choice([0, 1, 1, 2, 2, 3, 3])):
        kind = dice.choice(kinds)
        game = dice.choice(annotated if kind == "annotated" else games)
        for place in range(dice.choice([0, 0, 1, 2])):
            quoted = game if report.chance(0.3) else dice.choice(games)
            _add_filler(report, [*quoted.mainline_moves()], " " if place else "\n\n")
        _add_item(report, game, kind)
    if not report.text or report.chance(0.4):
        _add_filler(report, [*dice.choice(games).mainline_moves()], "\n\n")
    if report.chance(0.25):  # hard line ends, which leave every byte in its place
        report.text = re.sub(r"([^\n/]{50,70}) (?![^\n]*/)", "\\1\n", report.text)
    return report
