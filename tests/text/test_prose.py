import io
import random
import re
from pathlib import Path

import chess
import pytest
from hypothesis import given, settings, strategies as st

import any_bytes
import oracle
import rokade
from helpers import codes, games_of, movetext, saved, translated

ITALIAN = "1.e4 e5 2.Pf3 Pc6 3.Lc4 Lc5"
PLAYED = ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5"]


@pytest.mark.parametrize(
    ("text", "more", "result"),
    [
        (f"{ITALIAN}\nHier dacht wit lang na.\n4.c3 Pf6", "c3 Nf6", "*"),
        (f"{ITALIAN} 4.c3\nDaarna volgde 4... Pf6 en nog veel meer.", "c3 Nf6", "*"),
        (f"{ITALIAN} 4.c3 Rustig aan. Pf6 5.d3", "c3 Nf6 d3", "*"),
        (f"{ITALIAN} 4.c3\n\nHeel rustig.\n\n4 Pf6 5 d3", "c3 Nf6 d3", "*"),
        (f"{ITALIAN} 4.c3 Heel rustig. 4. ... Pf6 5.d3¹ d6* 6.0-0 [1:0]", "c3 Nf6 d3 d6 O-O", "1-0"),
        (f"{ITALIAN} 4.d4 Scherp gespeeld. 4...ed4: 5.Pd4: Pd4:", "d4 exd4 Nxd4 Nxd4", "*"),
        (f"{ITALIAN} 4.b4 Zie 4.c3 Pf6 5.d4 1-0 Speler A - Speler B. 4...Lxb4 0-1", "b4 Bxb4", "0-1"),
        (f"{ITALIAN} 4.d4 White wins space 4...exd4 Black gives up the centre. 5.c3 *", "d4 exd4 c3", "*"),
        (f"{ITALIAN} 4.c3 C54: Italian Game 4...Pf6 5.d3 *", "c3 Nf6 d3", "*"),
        (f"{ITALIAN} 4.c3 :-( Saai hoor. 4...Pf6 5.d4 :-) 5...exd4", "c3 Nf6 d4 exd4", "*"),
        (f"{ITALIAN}\n\nGaat het nu snel? Dan wordt het remise.\n\n4.c3", "c3", "*"),
        (f"{ITALIAN} 4.Pg5\n\nEen blunder van jewelste.\n\n4...Dxg5\n\nWit zag het en gaf op.", "Ng5 Qxg5", "0-1"),
        ("1.é4 é5 2.Cf3 Cç6 3.Fç4\nLe plus naturel.\n3...Fç5 et les Blancs abandonnent.", "", "0-1"),
        ("1.e4 e5 2.♘f3 ♘c6 3.♗c4\nSi 3.Fb5 a6 4.Fa4 Cf6.\n3...♗c5", "", "*"),
        (f"Tegen 1.d4 d5 2.c4 e6 had ik niets. De partij:\n\n{ITALIAN}", "", "*"),
        (f"{ITALIAN}\n\n1.d4 was ook een idee geweest.\n\n4.c3", "c3", "*"),
    ],
)  # fmt: skip
def test_the_main_line(text, more, result):
    [game] = games_of(text)
    assert (game.san, game.result, codes(game)) == ([*PLAYED, *more.split()], result, ["prose"])


@pytest.mark.parametrize(
    ("note", "written"),
    [
        ("Goed is 3...Pf6 4.d3 Le7.", "({Goed is} 3... Nf6 4. d3 Be7) 4. c3"),
        ("Eerder kon 2...Pf6 al.", None),
        ("Nu 4.b4 Lxb4 (4...Lb6 5.a4) 5.c3, zeg ik.", "4. c3 ({Nu} 4. b4 Bxb4 (4... Bb6 5. a4) 5. c3 {zeg ik.})"),
        ("Niet 4.Pxd7 natuurlijk.", "{Niet 4.Pxd7 natuurlijk.} 4. c3"),
    ],
)  # fmt: skip
def test_a_side_line_hangs_on_the_move_that_it_replaces(note, written):
    text = movetext(f"{ITALIAN}\n\n{note}\n\n4.c3")
    assert (written or "Nc6 ({Eerder kon} 2... Nf6 {al.}) 3. Bc4") in text


def test_notes_in_another_language_are_translated():
    text = movetext("1.e4 e5 2.Nf3 Nc6 3.Bc4\n\nBeter is 3.Lb5 Pf6 4.De2.\n\n3...Bc5", to="de")
    assert "3. Lb5 Sf6 4. De2) 3... Lc5" in text


def test_a_reading_that_is_nearly_as_likely_is_named():
    game = rokade.parse(f"{ITALIAN} Een keuze. 4.c3. Twijfel. 4.d3. Verder dan. 4...d6 5.0-0")
    [doubt] = [fault for fault in game.diagnostics if fault.code == "main-line-in-doubt"]
    assert {doubt.token, game.san[6]} == {"c3", "d3"}
    assert doubt.ply == 7


ONE_LINE_POSITIONS = ["6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1", "Kg1 Ta1 / Kg8 f7 g7 h7"]


@pytest.mark.parametrize("position", ONE_LINE_POSITIONS)
@pytest.mark.parametrize(
    "text", ["e4, {@} e5", "{@} 1. e4 e5 *", "1. e4 ; zie hier @\ne5 *", "e4\n% @\ne5 *"]
)
def test_a_position_in_a_comment_is_no_start_position(text, position):
    text = text.replace("@", position)
    any_bytes.check(text.encode())
    [game] = games_of(text)
    assert (game.san, game.diagnostics) == (["e4", "e5"], [])


@pytest.mark.parametrize("position", ONE_LINE_POSITIONS)
@pytest.mark.parametrize("text", ["e4 e5\n@", "e4 e5 1-0\n\n@", "e4 (@) e5"])
def test_a_position_does_not_hide_the_score_beside_it(text, position):
    game, *others = games_of(text.replace("@", position))
    assert (game.san, game.valid) == (["e4", "e5"], True)
    assert [other.tags["FEN"][:3] for other in others] == ["6k1"] * text.endswith("@")


@pytest.mark.parametrize(
    ("rest", "plies", "tokens"),
    [
        ("4.c9 Pf6\n\nRustig verder.\n\n5.d4 exdl 6.cxd4", 6, ["c9", "exdl"]),
        ("4.c3 Pfó\n\neen gewone zet", 7, ["Pfó"]),
        ("4.Lb6\n\nBeter was 4.c3.", 6, ["Lb6"]),
        ("4.c3 5.d4 exd4", 7, ["d4"]),
        ("4. 1b3 Pf6", 6, ["1b3"]),
        ("4.c3\n\nEn toen.\n\n5.d4 exd4 6.cxd4 1-0", 7, ["d4"]),
    ],
)
def test_a_slip_never_passes_as_prose(rest, plies, tokens):
    text = f"{ITALIAN}\n\nBekend terrein tot hier.\n\n{rest}"
    [game] = games_of(text)
    assert game.plies == plies
    assert [fault.token for fault in game.diagnostics if fault.severity == "error"] == tokens
    assert all(token in translated(text) for token in tokens)


def test_many_games_among_much_else():
    games = games_of(
        "Uitslagen\nSpeler A - Speler B 1-0\nSpeler C - Speler D 0-1\n\n"
        f"Ronde 3, 14 mei 2022\nSpeler C (1500) - Speler D (1600)\n\n{ITALIAN}\n\n"
        "Een tijdje later stond het zo:\n\n23.Txe6 fxe6\n\nWat nu?\n\n24.Dg6+ Kh8 0-1\n\n"
        "Speler A - Speler B\nZie het diagram.\n\n31...Td1+ 32.Kh2 1-0\n\n"
        "Speler E - Speler F\n\n1.f3 e5 Oei, wat nu gedaan. 2.g4 Dh4 mat\n\n"
        "d4 d5 c4 e6 Pc3 Pf6\n"
    )
    assert [(game.tags.get("White"), game.plies, game.result, game.valid) for game in games] == [
        ("Speler C", 6, "0-1", True),
        (None, 0, "0-1", False),
        ("Speler A", 0, "1-0", False),
        ("Speler E", 4, "0-1", True),
        (None, 6, "*", True),
    ]
    assert (games[0].tags["Date"], games[0].tags["Round"]) == ("2022.05.14", "3")
    assert (codes(games[1]), games[1].final_fen) == (["prose", "no-start-position"], None)


@pytest.mark.parametrize(
    "text",
    [
        "Wij spelen graag 1.e4 e5 2.Pf3 met wit. Na 23.Txe6 was het toen uit.",
        "Speler A - Speler B 1-0\nSpeler C - Speler D ½-½",
    ],
)
@pytest.mark.filterwarnings("ignore:.*no games")
def test_a_text_without_a_game(text):
    assert games_of(text) == []


@pytest.mark.parametrize(
    ("text", "fen"),
    [
        ("White: Kg1, Ra1, pawns on f2 and g2\nBlack: Kg8, Pf7\n30...Kg7", "6k1/5p2/8/8/8/8/5PP1/R5K1 b - - 0 30"),
        ("Wit: Ke1, Th1, Pb1, pi a2\n\nZwart: Ke8\n\n1.0-0", "4k3/8/8/8/8/8/P7/1N2K2R w K - 0 1"),
        ("Kg1 Da1 / Kg8 h7\nZwart aan zet.\n1.h6", "6k1/7p/8/8/8/8/8/Q5K1 b - - 0 1"),
        ("Stelling 4k3/8/8/8/8/8/P7/4K3, en dan 41...Kd7 42.a4", "4k3/8/8/8/8/8/P7/4K3 b - - 0 41"),
    ],
)  # fmt: skip
def test_start_positions(text, fen):
    [game] = games_of(text)
    assert (game.valid, game.tags) == (True, {"FEN": fen})


BACK_RANK = "Wit: Kg1, Ta1\nZwart: Kg8, f7, g7, h7"


@pytest.mark.parametrize("between", ["\n", "\n\n", "\r\n", ". "])
@pytest.mark.parametrize(
    ("solution", "san"),
    [
        ("Ta8#", "Ra8#"),
        ("Ta8 mat", "Ra8#"),
        ("Ta1-a7 h6", "Ra7 h6"),
        ("Ta7 h6\nTa8+ Kh7", "Ra7 h6 Ra8+ Kh7"),
        ("Ta7 h6 2.Txf7", "Ra7 h6 Rxf7"),
        ("Ta7\n1...h6", "Ra7 h6"),
    ],
)
def test_a_solution_without_numbers_is_no_part_of_the_list(between, solution, san):
    games = games_of(f"{BACK_RANK}{between}{solution}\n\n" * 2)
    assert [(game.valid, game.san, game.tags["FEN"]) for game in games] == [
        (True, san.split(), "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1")
    ] * 2


@pytest.mark.parametrize(
    "rest",
    [
        "\nTb8\n1.Ta2",
        "\nTb8\n1.♖a2",
        ",\nTb8\nTa2",
        "\nTb8\nWit speelt.\nTa2",
        "\nTb8 mat in 90\n1.Ta2",
        ". Tb8.\n\nDat is lastig.\n\n1.Ta2",
    ],
)
def test_a_list_goes_on_over_lines(rest):
    [game] = games_of(BACK_RANK + rest)
    assert game.final_fen == "1r4k1/5ppp/8/8/8/8/R7/6K1 b - - 1 1"


def test_a_list_is_read_alike_wherever_it_stands_in_a_long_text():
    for length in range(1085, 1095):
        [game] = games_of("Nog een zin. A\n" * length + BACK_RANK + "\nTb8\n\n1.Ta2")
        assert game.final_fen == "1r4k1/5ppp/8/8/8/8/R7/6K1 b - - 1 1"


@pytest.mark.parametrize("number", ["1.", ""])
def test_the_next_puzzle_is_no_reply_to_this_one(number):
    other = "Wit: Kb1, Th2\nZwart: Kb8, a7"
    games = games_of(f"{BACK_RANK}\n{number}Ta2\n\n{other}\n{number}Th8+\n\n" * 2)
    assert [game.san for game in games] == [["Ra2"], ["Rh8+"]] * 2
    games = games_of(f"{BACK_RANK}\n{number}Ta2\n\n{other}\n{number}Kc2\n\n{other}\n{number}Th6")
    assert [game.san for game in games] == [["Ra2"], ["Kc2"], ["Rh6"]]
    games = games_of(f"{BACK_RANK}\n{number}Ta2\n\nWit: Kg7, Th2\nZwart: Kb8\n{number}Kf8")
    assert [game.san for game in games] == [["Ra2"], ["Kf8"]]


def test_a_diagram_is_the_games_own_only_if_the_boards_agree():
    def told(board):
        return games_of(f"{BACK_RANK}\n20.Ta2 h6\n\nFEN: {board} w\n21.Kf1 Kf8")

    for board in ("6k1/5pp1/7p/8/8/8/R7/6K1", "6k1/5pp1/7p/8/8/8/1R6/6K1"):
        assert [game.san for game in told(board)] == [["Ra2", "h6", "Kf1", "Kf8"]]
    other = told("6k1/pp6/8/8/8/8/2PP4/1N4K1")
    assert [game.san for game in other] == [["Ra2", "h6"], ["Kf1", "Kf8"]]


def test_a_game_goes_on_below_a_diagram_of_a_side_line():
    diagram = "FEN: 8/pp3k2/8/8/8/8/2PP4/6K1 w"
    [game] = games_of(f"{BACK_RANK}\n20.Ta2 h6\n\n{diagram}\n21.Kf1 Kf8 22.Ta8+ Ke7 23.Ta7+")
    assert (game.valid, game.plies) == (True, 7)


@pytest.mark.parametrize("numbering", ["kept", "anew", "none"])
def test_every_puzzle_of_a_collection_is_found(numbering):
    dice, texts, solutions = random.Random(7), [], []
    while len(texts) < 300:
        board, start = chess.Board(), dice.randint(18, 23)
        while board.ply() < start + 4 and not board.is_game_over():
            board.push(dice.choice(sorted(board.legal_moves, key=str)))
        if board.is_game_over():
            continue
        moves = [board.pop() for _ in range(4)][::-1][: dice.randint(1, 4)]
        if numbering == "anew":
            board.fullmove_number = 1
        fen, numbered = board.fen(), board.variation_san(moves)
        solutions.append([board.san_and_push(move) for move in moves])
        texts.append(f"FEN: {fen}\n{' '.join(solutions[-1]) if numbering == 'none' else numbered}")
    assert [game.san for game in games_of("\n\n".join(texts))] == solutions


def test_a_position_and_its_moves_on_one_line():
    games = games_of("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1 Ta7 h6\n" * 3)
    assert [game.san for game in games] == [["Ra7", "h6"]] * 3


def test_a_promotion_alone_tells_the_language():
    assert rokade.parse("FEN: 7k/8/8/8/8/8/1p6/7K b\n1...b1=D").san == ["b1=Q+"]


def test_a_position_that_cannot_be_is_reported():
    assert "bad-fen" in codes(rokade.parse("Wit: Kg1, Tg1\nZwart: Kg8\n1.Ta8"))


def test_a_fen_counts_without_prose_too():
    assert rokade.parse("4k3/p7/8/8/8/8/P7/4K3 b - - 0 9\n9...a5", prose=False).san == ["a5"]


def test_prose_can_be_forbidden_and_forced():
    text = f"{ITALIAN} Hier dacht wit na. 4.c3"
    assert codes(rokade.parse(text, prose=False)) == ["unreadable"]
    assert not rokade.parse(f'[White "A"]\n\n{text}').valid
    forced = rokade.parse(f'[White "A"]\n\n{text} {{goed}} 1-0', prose=True)
    assert (forced.plies, forced.tags, forced.result) == (7, {"White": "A"}, "1-0")
    assert forced.moves[6].comments == ["goed"]


def test_keep_layout_translates_every_move_and_nothing_else():
    text = f"Dé partij:\n{ITALIAN}\n\nTegen 9.Pg5 of Dh5. De 2...Pf6 3.Pxe5!\n\n4.0-0 Lal\n\nA - B\n23.Txe6 fxe6"
    letters = re.sub(r"[PLDT](?=x?[a-h]\d)", lambda found: "NBQR"["PLDT".index(found[0])], text)
    assert translated(text, keep_layout=True) == letters.replace("0-0", "O-O")


def test_a_prose_game_has_a_tree_and_comes_back_from_a_table(run):
    saved(f"**{ITALIAN}** 4.d4 exd4 5.c3 **4.c3**", "a.md")
    [game] = rokade.read("a.md")
    assert [move.san for move in game.moves[6].variations[0]] == ["d4", "exd4", "c3"]
    rokade.export("a.md", "a.parquet", with_pgn=True)
    assert run("translate", "a.parquet").stdout == run("translate", "a.md").stdout == game.pgn()


@given(oracle.SEEDS)
@settings(max_examples=25)
def test_no_word_of_a_note_is_lost(seed):
    dice = random.Random(seed)
    moves = rokade.parse(str(oracle.random_game(seed))).san[:30]
    lines, words = [], []
    for ply, move in enumerate(moves):
        lines.append(f"{ply // 2 + 1}{'...' if ply % 2 else '.'}{move}")
        note = [f"woord{len(words) + place}x" for place in range(3)]
        other = f"{ply // 2 + dice.randrange(3)}{dice.choice(['.', '...'])}{dice.choice(moves)}"
        lines.append(
            dice.choice(["{} ({} %s) {}.", "{}. {} %s, {}", "{} %s {}! {}"]).format(*note) % other
        )
        words += note
    pgn = translated("\n\n".join(lines))
    assert [word for word in words if word not in pgn] == []


SHEET = "1. e4 e5    4. La4 Pf6\n2. Pf3 Pc6  5. 0-0 1-0\n3. Lb5 a6\n"


def test_columns_are_put_in_order():
    game = rokade.parse(f"Speler A - Speler B\n{SHEET}")
    assert (game.san[-3:], game.result, game.diagnostics) == (["Ba4", "Nf6", "O-O"], "1-0", [])
    assert translated(SHEET, keep_layout=True, to="de") == SHEET.replace("P", "S").replace(
        "0-0", "O-O"
    )
    assert "La4" in translated(SHEET.replace("Lb5", "Lb6"))


@pytest.mark.parametrize(
    ("text", "last"),
    [
        (SHEET.replace("Lb5", "Lbó").replace("Pf6", "Pfó"), "O-O"),
        ("1. d4 d5 2. Nf3 Nf6 3. c4 Nb d7 4. e3", "e3"),
        ("1. d4 d5 2. Nf3 Nf6\nSolid enough for now.\n3. c4 Nb d7 4. e3", "e3"),
        ("1. e2—e4 d7—d5\nEen scherpe keus.\n2. Lfl—b5f Lc8—d7 3. Lc3xd7f Dd8xd7", "Qxd7"),
    ],
)
def test_repair(text, last):
    [repair] = rokade.repair(saved(text, "scan.txt"), "out.txt")
    [game] = rokade.read("out.txt")
    assert (repair.is_clear, game.valid, game.san[-1]) == (True, True, last)
    assert Path("out.txt").read_text().count("\n") == text.count("\n")


PIECES_OF_PROSE = [
    *(
        "1.e4 e5",
        "2.Pf3",
        "2...Pc6",
        "2.f4",
        "3.Lb5 a6",
        "3.Lc9",
        "1.d4",
        "23.Txe6 fxe6",
        "Pf6",
        "de",
    ),
    *(
        "Beter is",
        "een mooie zet.",
        "wit gaf op",
        "mat",
        "1-0",
        "A - B",
        "é",
        "**",
        "!",
        "...",
        "4.",
    ),
    *("(", ")", "[", "]", "{", "}", "\n", "\n\n", ";", "Kg1 Ta1 / Kg8", "8/8/8/8/8/8/8/K1k5 w - -"),
]


@given(st.lists(st.sampled_from(PIECES_OF_PROSE), max_size=30))
@settings(max_examples=400)
def test_any_order_of_words_and_moves(pieces):
    any_bytes.check(" ".join(pieces).encode())


def test_a_mistyped_move_does_not_swallow_the_element_after_it():
    moves = ["1.e4", "e5", "2.Nf3", "Nc9", "3.Bb5", "a6"]
    [game] = rokade.read(saved("".join(f"<a>{move}</a>" for move in moves), "a.html"))
    assert [fault.token for fault in game.diagnostics if fault.severity == "error"] == ["Nc9"]


def test_each_of_many_positions_is_a_game():
    fens = [f"4k3/8/8/8/8/8/4P3/4K3 w - - 0 {number}" for number in range(1, 2500)]
    assert [game.final_fen for game in rokade.read(io.StringIO("\n".join(fens)))] == fens
