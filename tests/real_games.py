"""Generated games that carry what real ones do: a site's tags, gaps, forfeits, faults, variants."""

import random

import chess.pgn
import chess.variant

import oracle

NAMES = [
    "Aa, Al",
    "-Alex-",
    "=SUM(1)",
    "'t Hart",
    "'=quoted",
    "@home",
    "Zoë Ünal",
    'Bo \\"B\\" Bb',
    " Cc; Cy ",
    "007",
    "?",
    "",
]
DATES = ["2024.03.09", "1935.??.??", "1999.11.??", "????.??.??", "2021-05-30", "31.12.1988", None]
ROUNDS = ["1", "10", "2.3", "2.10", "-", "?", "Final"]
RATINGS = ["1850", "2405", "0", "?", "", None]
VARIANTS = ["Crazyhouse", "Atomic", "Antichess", "Horde", "Three-check", "Racing Kings"]
OPENING = "1. e4 e5 2. Nf3 Nc6"
# Each has the tags that it needs, and its text from the moves on.
ODD_GAMES = [
    ({"Result": "1-0", "Termination": "forfeit"}, "1-0"),
    ({"Result": "+/-"}, "+/-"),
    ({"Result": "0-0"}, "0-0"),
    ({"Result": "0-1"}, f"{OPENING} 1-0"),
    ({}, f"{OPENING} 1/2-1/2"),
    ({}, "1. f3 e5 2. g4 Qh4#"),
    ({"Result": "*", "FEN": "4k3/8/8/8/8/8/8/4K2R w K - 0 1"}, "*"),
    ({"Result": "*"}, "1. e4 e5+ 2. Nxf3 (2. f4 -- 3. fxe5) *"),
    (
        {"UTCTime": "9:05:00", "Date": "2024.03.09"},
        "{A note" + " that goes on" * 5 + " here} 1. Nf3 {so} *",
    ),
    ({"FEN": "r2q1rk1/8/8/8/8/8/8/R2Q1RK1 b - - 0 18"}, "18... Qxd1 19. Rfxd1 Rfd8 *"),
    ({"SetUp": "1"}, "$220 $1 1. e4 (1. d4) $14 e5 ($142 1... c5 (1... e6) $5) *"),
    ({"FEN": "", "White-Club": "Pion"}, "1. d4 *"),
    ({"FEN": " r3k2r/8/8/8/8/8/8/R3K2R  W kqKQ - 0 1", "Variant": "fromPosition"}, "1. O-O *"),
    ({"FEN": "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBgb - 0 1", "Variant": "Freestyle"}, "1. O-O-O *"),
    ({"Variant": "Racing-Kings"}, "1. Kh3 *"),
    ({"Result": "2-0"}, "$16 *"),
    ({"Result": "*", "Variant": "Duck"}, "1. e4 e5 *"),
]
FAULTY_GAMES = [
    ({}, f"{OPENING} 3. Bb6 {{[%clk 0:01:00] a slip :-)}} a6 $1 (3... Nf6) 4. Ba4 Nf6 1-0"),
    ({}, "1. e4 e5 2. Pf3 Pc6 3. Lb6 a6 ; zo\n4. La4 Pf6 0-1"),
    ({}, "1. d4 d5 2. Nf3 Nf6 3. Nd2 e6 4. Ne5 *"),
    ({}, "1. e4 e5 2. Pf3 Pc6 3. Bb5 a6 4. La4 Pf6 *"),
    ({}, f"{OPENING} 3. Bv5 a6 4. Ba4 *"),
    ({}, f"{OPENING} 3. -- d6 *"),
    ({}, "$4 1. e5 e6 *"),
    ({}, "1. e4 c5 2. c3 Nf6 3. e5 Nd5 4. d4 5. cxd4 d6 6. Nf3 Nc6 7. Bc4 e6 *"),
    ({}, f"{OPENING} (2... d6 3. d5 exd4) 3. Bb5 ({{or}} 3. Bc5 Bc5) a6 1/2-1/2"),
    ({}, f"(1. d4) {OPENING} *"),
    ({}, f"{OPENING} ) 3. Bb5 *"),
    ({}, f"{OPENING} (2... d6 3. Bb5 1-0"),
    ({}, f"{OPENING} {{never closed 3. Bb5 1-0"),
    ({}, f"{OPENING} 1-0 3. Bb5 a6 1-0"),
    ({"FEN": "4k3/8/8/8/8/8/8/7R w - - 0 1", "SetUp": "1"}, "1. Rh8+ *"),
    ({"FEN": "4k3/8/8 w - - 0 1"}, "*"),
    ({"Variant": "Chess960", "SetUp": "1"}, "1. e4 *"),
    ({"Variant": "Crazyhouse"}, "1. e4 d5 2. exd5 Qxd5 3. N@e4 Nf6 *"),
]
SHEETS = """\
Alfa - Bravo
1. e4 e5 2. Pf3 Pc6 3. Lb5 a6 4. La4 Pf6 wit geeft op

Delta - Echo
1. e4 e5; 2. Pf3 Pc6; 3. Lb6 a6; 4. La4 Pf6 1-0

1. d4 d5 2. c4 e6 3. Pc3 Pf6

Golf - Hotel
1. c4 e5 2. Pc3 Pf6 3. g3 d5 4. cxd5 Pxd5 5. Lg2 Pb6 remise

1. e4 e5 2. Lc4 Pc6 3. Dh5 Pf9 4. Dxf7 mat

1. e4 e5 2. Pf3 Pc6 3. Lb5 a6 a6 4. La4 opgegeven

India - Kilo 1-0 reglementair
"""
REPORT = """\
Lima - Mike

Wit opende met 1.e4 e5 2.Pf3 d6 3.Lc4 Lg4 4.Pc3 g6? Beter is 4...Pf6. Nu volgde 5.Pxe5! Lxd2 en na
5...dxe5 6.Dxg4 kost het maar een pion. Het slot was 6.Lxf7+ Ke7 7.Pd5 mat.
"""


def pgn(tags, movetext):
    lines = [f'[{name} "{value}"]\n' for name, value in tags.items() if value is not None]
    return f"{''.join(lines)}\n{movetext}\n\n"


def club_tags(dice):
    return {
        "Event": dice.choice(["Club", "+Open", "Beker, finale", None]),
        "Date": dice.choice(DATES),
        "Round": dice.choice(ROUNDS),
        "White": dice.choice(NAMES),
        "Black": dice.choice(NAMES),
        "WhiteElo": dice.choice(RATINGS),
        "BlackElo": dice.choice(RATINGS),
        "ECO": dice.choice(["B90", "C42", None]),
        "Annotator": dice.choice(["Aa", "a=b, c={d}", None]),
    }


def site_tags(dice):
    day, change = f"2024.0{dice.randint(1, 9)}.1{dice.randint(0, 9)}", dice.randint(-15, 15)
    return {
        "Event": "Rated Blitz game",
        "Site": f"https://example.org/{dice.randrange(10**8)}",
        "Date": dice.choice([day, "????.??.??", None]),
        "White": dice.choice(NAMES),
        "Black": dice.choice(NAMES),
        "UTCDate": day,
        "UTCTime": f"{dice.randrange(24):02}:30:05",
        "WhiteElo": dice.randint(1500, 2500),
        "BlackElo": dice.randint(1500, 2500),
        "WhiteRatingDiff": f"{change:+}",
        "BlackRatingDiff": f"{-change:+}",
        "TimeControl": dice.choice(["180+2", "600+0", "-"]),
        "Termination": dice.choice(["Normal", "Time forfeit"]),
    }


def variant_game(name, dice):
    board = chess.variant.find_variant(name)()
    while board.ply() < 60 and not board.is_game_over():
        board.push(dice.choice(list(board.legal_moves)))
    return chess.pgn.Game.from_board(board)


def with_clocks(game, dice):
    for node in game.mainline():
        node.comments = [
            f"[%eval {dice.randint(-99, 99) / 100}] [%clk 0:02:{dice.randint(10, 59)}]"
        ]
    return game


def collection():
    dice, texts = random.Random(1), []
    played = [oracle.random_game(seed, annotate=seed % 2, most_plies=70) for seed in range(40)]
    for game in [*played, *(variant_game(name, dice) for name in VARIANTS)]:
        is_online = dice.random() < 0.5
        tags = site_tags(dice) if is_online else club_tags(dice)
        game.headers["Result"] = dice.choice(["1-0", "0-1", "1/2-1/2"])
        tags |= {name: game.headers.get(name) for name in ("Result", "Variant", "SetUp", "FEN")}
        exporter = chess.pgn.StringExporter(headers=False)
        texts.append(pgn(tags, (with_clocks(game, dice) if is_online else game).accept(exporter)))
    texts += [pgn(club_tags(dice) | tags, text) for tags, text in ODD_GAMES + FAULTY_GAMES]
    dice.shuffle(texts)
    return "".join(texts)


FILES = {"games.pgn": collection, "sheets.txt": lambda: SHEETS, "report.txt": lambda: REPORT}
