"""Positions in running text, and the solutions that belong to them."""

import random

import chess
import pytest
from hypothesis import given, settings

import oracle
from helpers import codes, games_of, reasons
from scores import BACK_RANK, FRENCH_DRAW, ITALIAN, SCHOLAR, SPANISH


def test_a_try_is_not_the_solution():
    [game] = games_of(
        "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\nWhite to play. Not 1.Kf2? h6, but 1.Ra8#!"
    )
    assert game.san == ["Ra8#"]


@pytest.mark.parametrize(
    "solutions", ["1. Th3+ Kg8\n2. Ta8#", "Opgave 1: 1. Th3+ Kg8\nOpgave 2: 1. Ta8#"]
)
def test_solutions_without_words_find_their_puzzles(solutions):
    puzzles = "7k/8/8/8/8/R7/8/6K1 w - - 0 1\n\n6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"
    games = games_of(f"{puzzles}\n\nOplossingen\n\n{solutions}")
    assert [(game.san, game.result) for game in games] == [
        (["Rh3+", "Kg8"], "*"),
        (["Ra8#"], "1-0"),
    ]


@pytest.mark.parametrize("heading", ["Oplossingen", "LÖSUNGEN", "Решения"])
def test_lists_of_pieces_stay_apart_and_find_their_solutions(heading):
    lists = "Kg1 Ta1 / Kg8 f7 g7 h7\n\nKg1 Db1 / Kh8 g7 h7"
    games = games_of(f"{lists}\n\n{heading}\n\n1. Ta8#\n2. Db8#\n")
    assert [game.san for game in games] == [["Ra8#"], ["Qb8#"]]


def test_a_kings_last_move_is_no_part_of_the_list_below_it():
    games = games_of("1. e4 f6 2. d4 Kf7 *\nKg1 Ta1 / Kg8 f7 g7 h7\n1. Ta8#\n")
    assert [(game.valid, game.plies) for game in games] == [(True, 4), (True, 1)]


@pytest.mark.parametrize(
    "lists",
    [
        "Rg1 Ta1 / Rg8 f7 g7 h7\n\nRg1 Db1 / Rh8 g7 h7",
        "♔g1 ♖a1 / ♚g8 f7 g7 h7\n\n♔g1 ♕b1 / ♚h8 g7 h7",
        "Kg1 Ta1 /\xa0Kg8 f7 g7 h7\n Wit Kg1; Db1; Zwart Kh8; g7; h7",
        "Kg1 Ta1 / Kg8 f7,\ng7, h7\n Kg1 Db1 / Kh8 g7 h7",
    ],
)
def test_a_list_of_pieces_ends_at_the_next_ones_king(lists):
    boards = [game.tags["FEN"].split()[0] for game in games_of(f"{lists}\n")]
    assert boards == ["6k1/5ppp/8/8/8/8/8/R5K1", "7k/6pp/8/8/8/8/8/1Q4K1"]


def test_a_square_before_the_pawns_has_the_piece_before_it():
    [game] = games_of("Wit: Kg1, Ta2 en d2, pionnen f2, g2\nZwart: Kg8\n")
    assert game.tags["FEN"].startswith("6k1/8/8/8/8/8/R2R1PP1/6K1")


@given(oracle.SEEDS)
@settings(max_examples=150)
def test_moves_are_played_from_the_position_above_them_however_many_they_are(seed):
    def play(board, plies):
        while len(board.move_stack) < plies and not board.is_game_over():
            board.push(dice.choice([*board.legal_moves]))
        return board

    dice = random.Random(seed)
    start = chess.Board(f"{play(chess.Board(), 30).epd()} 0 {dice.choice([1, 30])}")
    board = play(start.copy(), dice.randrange(1, 40))
    above = dice.choice(["{%s}\n", "%s\n\n", "Een studie.\n%s\nDe oplossing: "]) % start.fen()
    [game] = games_of(f"{above}{start.variation_san(board.move_stack)}\n")
    assert game.uci == [move.uci() for move in board.move_stack]


@pytest.mark.parametrize("before", ["", f"{ITALIAN} 1-0\n", f"{ITALIAN}\n\n"])
def test_a_position_in_a_long_first_comment_is_the_start(before):
    fen = "6k1/5ppp/8/8/8/8/4P3/R5K1 w - - 0 1"
    comment = (
        f"{{Uit de clubcompetitie van vorig jaar. {fen} Wit had nog tien seconden op de klok.}}"
    )
    game = games_of(f"{before}{comment} 1. e4 h6 2. Ta8+ Kh7\n")[-1]
    assert (game.valid, game.plies, game.tags["FEN"]) == (True, 4, fen)


@pytest.mark.parametrize("words", ["opgave", "opgave 1-0", "opgave 1 - 0"])
def test_the_word_for_a_puzzle_still_means_a_resignation(words):
    [game] = games_of(f"{ITALIAN} 4.c3 {words}\n")
    assert (game.valid, game.result) == (True, "1-0")


@pytest.mark.parametrize("label", ["2) {%s}\n", "Voorbeeld 2:\n\n(%s)\n"])
def test_a_position_in_brackets_is_no_part_of_the_game_above(label):
    games = games_of(
        f"{SCHOLAR}\n\nTijd voor koffie.\n\n{label % BACK_RANK}1. De8+ Txe8 2. Txe8#\n"
    )
    assert [(game.valid, game.plies) for game in games] == [(True, 7), (True, 3)]


def test_a_solution_that_runs_into_a_fault_costs_no_puzzle():
    puzzles = "Kg1 Ta1 / Kg8 f7 g7 h7\n\nKg1 f2 g2 h2 / Kg8 Tb8"
    games = games_of(f"{puzzles}\n\nOplossingen\n1. Ta8#\n2. Tb1#\n")
    assert len({game.tags["FEN"] for game in games}) == 2


def test_a_puzzle_whose_position_cannot_be_read_is_reported():
    puzzle = "Puzzle 1\nWhite: Kg1, Rooks a1 and d1\nBlack: Kg8, Ra8\n1. Rxa8#"
    last = games_of(f"{SPANISH} 1-0\n\n{puzzle}\n")[-1]
    assert not last.valid or "other-game" in reasons(last)


def test_a_square_after_a_comma_holds_a_pawn():
    [game] = games_of("Wit: Kg1, Dd1, e5, pionnen f2, g2\nZwart: Kg8, h7\n")
    assert game.tags["FEN"].startswith("6k1/7p/8/4P3/8/8/5PP1/3Q2K1")


def test_whose_turn_it_is_in_one_puzzle_says_nothing_of_the_one_before():
    text = "Wit: Kg1, Ta1\nZwart: Kg8, h7\n\nWit: Kh1, h2\nZwart: Kg8, Te8\nZwart aan zet\n"
    assert [game.tags["FEN"].split()[1] for game in games_of(text)] == ["w", "b"]


@pytest.mark.parametrize("slip", ["Tal", "Ta9", "T1", "Ta", "Xa1", "Taa11", "hl", "i2", "Tg1"])
@pytest.mark.parametrize(
    "listed",
    [
        "Wit: Kg1, @, f2\nZwart: Kg8, f7",
        "Wit: Kg1, f2, @\nZwart: Kg8, f7",
        "Wit: Kg1, f2\nZwart: Kg8, @, f7",
        "Wit: Kg1, f2\nZwart: Kg8, f7, @",
        "Kg1 @ f2 / Kg8 f7",
        "Kg1 f2 @ / Kg8 f7",
        "Kg1 f2 / Kg8 @ f7",
    ],
)
def test_a_list_with_a_miswritten_piece_is_reported_and_its_neighbours_stay(listed, slip):
    sound = "Wit: Kb6, Th1\nZwart: Kb8"
    games = games_of(f"{sound}\n\nOpgave 2\n{listed.replace('@', slip)}\n\nOpgave 3\n{sound}\n")
    assert [game.valid for game in games] == [True, False, True]
    assert codes(games[1]) == ["bad-fen"] and slip in games[1].pgn()


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ("@\n\nZwart aan zet\n\nOpgave 2\n@\n\nWit aan zet", "bw"),
        ("@\nZwart aan zet\n\n@", "bw"),
        ("@\n\nZwart aan zet\n@", "wb"),
        ("@\n@\nZwart aan zet", "wb"),
        ("Steeds is wit aan zet, tenzij anders vermeld.\n\n@\nZwart aan zet\n\n@", "bw"),
        ("Zwart aan zet\n@\nWit aan zet\n@", "bw"),
        ("@\nZwart aan zet\n@\nWit aan zet", "bw"),
    ],
)
def test_whose_turn_it_is_belongs_to_one_puzzle(text, turns, line_end):
    games = games_of(text.replace("@", "Kb6 Th1 / Kb8").replace("\n", line_end).encode())
    assert "".join(game.final_fen.split()[1] for game in games) == turns


ROOK_MATES = "6k1/5ppp/8/8/8/8/5PPP/R5K1"
BLACK_MATES = "3r2k1/5ppp/8/8/8/8/1Q3PPP/6K1 b - - 0 1"


@pytest.mark.parametrize("label", ["#.", "#)", "#:", "Puzzle #:"])
def test_a_list_of_solutions_loses_no_puzzle(label):
    one, two = (label.replace("#", number) for number in "12")
    games = games_of(f"{ROOK_MATES}\n\n{BLACK_MATES}\n\nSolutions\n{one} 1.Ra8#\n{two} 1...Rd1#\n")
    assert [(game.valid, game.san) for game in games] == [(True, ["Ra8#"]), (True, ["Rd1#"])]


def test_a_miswritten_solution_stays_with_the_puzzle_that_it_names():
    games = games_of(f"{ROOK_MATES}\n\n{BLACK_MATES}\n\nSolutions\n1) 1.Rc7#\n2) 1...Rd1#\n")
    assert [game.valid for game in games] == [False, True]
    assert games[0].final_fen.startswith(ROOK_MATES)


def test_a_solution_finds_its_one_puzzle_past_a_game():
    games = games_of(f"{ROOK_MATES}\n\nJan - Piet\n{FRENCH_DRAW} 0-1\n\nOplossing: 1.Ta8 mat\n")
    assert sorted(game.plies for game in games if game.valid) == [1, 12]


@pytest.mark.parametrize(
    "listed",
    [
        "Zwart: Kg8, f7, g7, h7\nWit: Kg1, Ta1, f2, g2, h2",
        "Wit: Kg1, Ta1, f2, g2 en een pion op h2\nZwart: Kg8, f7, g7 & h7",
        "White: K g1, R a1, Ps f2, g2, h2\nBlack: K g8, f7, g7 and a pawn on h7",
    ],
)
def test_two_lists_in_a_row_are_two_positions(listed):
    games = games_of(f"{listed}\n\n{listed}\n")
    assert [game.final_fen.split()[0] for game in games] == [ROOK_MATES] * 2


@pytest.mark.parametrize("below", ["", "\n1.Ta8#"])
@pytest.mark.parametrize(
    "faulty",
    [
        "Wit: Ta1, pion b6\nZwart: Ka8, Lb8, pionnen a7, b7",
        "Wit: Kg1, Ta1\nZwrat: Kg8, f7",
        "Wit: Kg1, toren a1\nZwart: Kg8, f7",
        "Wit: Kg1,Tal,f2\nZwart: Kg8,f7",
        "Wit: Kg1, Ta1",
        "Kg Db3 Ph6 / Kh8 Ta8 g7 h7",
        "Kg1 Db3 Ph6 / kh8 Ta8 g7 h7",
        *(
            f"Wit: Kg1, Ta1\nZwart: Kg8{rest}"
            for rest in (", Tal, Tbl, f7", ", toren b8, g7", ", g 7, h7", ", f7/g7", ", h9 (4)")
        ),
        ROOK_MATES.replace("/8/", " 8/", 1),
        "Wit: Kg1, Ta1\nZwart: Kg8; Tal en f7",
        "Wit: Kg1, Ta1\nZwart: Kg8, f7,\ng7h7 ",
        ROOK_MATES.replace("8/", "", 1),
        ROOK_MATES.replace("R", "T"),
        ROOK_MATES.replace("/8/", " /8/", 1),
    ],
)
def test_a_position_that_cannot_be_read_is_an_error_between_its_neighbours(faulty, below):
    games = games_of(f"{ITALIAN} 1-0\n\n{faulty}{below}\n\nJan - Piet\n{FRENCH_DRAW} 0-1\n")
    assert [(game.valid, game.plies) for game in games] == [(True, 6), (False, 0), (True, 12)]
    assert "bad-fen" in codes(games[1])


@pytest.mark.parametrize("around", ["@\n\n# 1-0\n", "# 1-0\n\n@\n", "#\n@\n1-0\n"])
@pytest.mark.parametrize(
    "words",
    [
        "Kh1/Kh8 was nog mogelijk.",
        "Lg5/Le3 was beter.",
        "White could try Re1/Rd1, Qd2 and Nc3 too.",
        "Beide spelers kennen de opzet Kh1, f4 / Kh8, f5.",
        "Wit: Kh1, Pg1, f4 was het plan geweest.",
        "Wit: Kh1, Pg1, f4\nZwart: Kh8, Pg8, f5 waren de plannen.",
        "Bron: https://club.example/2023/11/21/nieuws/kampioen",
        "De letters zijn K/Q/R/B/N/P.",
    ],
)
def test_plans_and_addresses_are_no_position_and_no_moves(words, around):
    [game] = games_of(around.replace("@", words).replace("#", FRENCH_DRAW))
    assert (game.valid, game.plies) == (True, 12)


def test_a_game_under_the_word_solution_leaves_the_puzzles_whole():
    text = f"{ROOK_MATES}\n\n{BLACK_MATES}\n\nSolutions next week.\n\n1. f4 e5 2. g4 Qh4# 0-1\n"
    assert [(game.valid, game.plies) for game in games_of(text)] == [(True, 0)] * 2 + [(True, 4)]


def test_the_solution_under_a_bad_position_is_no_game_from_the_start():
    [game] = games_of(f"{ROOK_MATES.replace('R', 'RR')}\n1.h3 h6 2.g3 g6\n")
    assert "bad-fen" in codes(game)


def test_a_side_without_its_partner_is_not_paired_with_the_next_puzzle():
    games = games_of("Wit: Ta1, pion b6\nZwart: Kg8, f7\n\nWit: Kb6, Th1\nZwart: Kb8\n")
    assert [game.valid for game in games] == [False, True]
    assert games[1].final_fen.startswith("1k6/8/1K6/8/8/8/8/7R")


@pytest.mark.parametrize("letters", ["KDTLS", "RDTFC"])
def test_a_diagram_is_no_second_game_in_letters_that_languages_share(letters):
    moves = "1.e4 e5 2.Nf3 Nc6 3.d3 d6 4.Be2 Nf6 5.O-O Nd7"  # a bishop could go to d7 too
    moves = moves.translate(str.maketrans("KQRBN", letters))
    [alone] = games_of(moves)
    assert [game.plies for game in games_of(f"{moves} 1-0\n\n{alone.final_fen}\n")] == [10]


@pytest.mark.parametrize(
    "sheet",
    [
        "{0}\nOplossing: Ta8 mat\n\n{1}\nOplossing: Td1 mat\n",
        "| {0} | Ta8# |\n| {1} | Td1# |\n",
        "{0}\n{1}\n\nAntwoorden:\nOpgave 1: Ta8#\nOpgave 2: Td1#\n",
    ],
)
def test_solutions_without_numbers_are_played(sheet):
    games = games_of(sheet.format(ROOK_MATES, BLACK_MATES))
    assert [game.result for game in games] == ["1-0", "0-1"]


def test_a_solution_that_is_legal_from_the_start_too_stays_with_its_puzzle():
    race = "8/p7/8/8/8/8/7P/K6k w - - 0 1"
    games = games_of(f"{race}\n\n{ROOK_MATES}\n\nSolutions\n1) 1.h4 a5 2.h5 a4 3.h6\n2) 1.Ra8#\n")
    assert [(game.plies, "FEN" in game.tags) for game in games] == [(5, True), (1, True)]


@pytest.mark.parametrize(
    "listed",
    [
        "Wit: Kh8, c6\nZwart: Ka6, h5 (studie van Réti)",
        "Wit: Kh8, c6 (2 stukken)\nZwart: Ka6, h5 (2 stukken)",
        "Weiß: Kh8 und c6\nSchwarz: Ka6 und h5",
    ],
)
def test_a_small_study_is_read_with_its_remarks(listed):
    [game] = games_of(f"{listed}\n\n1.Kg7 h4 2.Kf6 Kb6 3.Ke5\n")
    assert (game.valid, game.plies) == (True, 5)


def test_a_rook_among_choices_is_no_french_king():
    [game] = games_of("1.e4 e5 2.Nf3 Nc6 3.Bc4 1-0\n\nBetter was Qe2 / Re1 for White.\n")
    assert game.plies == 5


def test_a_new_puzzle_is_no_part_of_the_last_note_above_it():
    games = games_of(f"{FRENCH_DRAW}\n\nNieuwe opgave:\n{ROOK_MATES}\nWit geeft mat in een.\n")
    assert [game.plies for game in games] == [12, 0]


def test_a_solution_may_have_no_letter_but_its_promotion():
    puzzles = "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\n\n6k1/4Pppp/8/8/8/8/8/6K1 w - - 0 1"
    games = games_of(f"{puzzles}\n\nOplossingen\n\nEerste: 1.Ta8#\nTweede: 1.e8=D#\n")
    assert [game.san for game in games] == [["Ra8#"], ["e8=Q#"]]


def test_a_lone_move_on_the_last_line_is_a_solution_too():
    puzzles = "7k/6pp/8/8/8/8/8/1Q4K1 w - - 0 1\n\n6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"
    games = games_of(f"{puzzles}\n\nSolutions\n\nQb8#\nRa8#\n")
    assert [(game.valid, game.san) for game in games] == [(True, ["Qb8#"]), (True, ["Ra8#"])]


@pytest.mark.parametrize("rest", ["with a slow game", "zei mijn tegenstander", "voor materiaal"])
def test_a_part_of_a_word_makes_no_position_of_plans(rest):
    games = games_of(f"{SPANISH} 1-0\n\nThe usual plans are Kh1, f4 / Kh8, f5 {rest}.")
    assert len(games) == 1


def test_a_name_after_a_list_is_no_miswritten_piece():
    [game] = games_of("Wit: Kg1, Ta1\nZwart: Kg8, f7, g7, h7 - Tal, 1960\n\n1.Ta8#")
    assert (game.valid, game.san) == (True, ["Ra8#"])
