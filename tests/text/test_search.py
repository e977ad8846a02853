"""What the one search decides: where games begin and end, what is a slip, and what is in doubt."""

import io
import random
import re

import chess
import pytest
from hypothesis import given, settings, strategies as st

import any_bytes
import oracle
import rokade
from helpers import codes, games_of, saved
from rokade.text.search.beam import WEIGHTS
from rokade.text.search.clues import Clue

ITALIAN = "1.e4 e5 2.Pf3 Pc6 3.Lc4 Lc5"
FRENCH_DRAW = "1.e4 e6 2.d4 d5 3.exd5 exd5 4.Pf3 Pf6 5.Ld3 Ld6 6.0-0 0-0"
SENTENCES = [
    "Hier dacht wit lang over.",
    "Een rustige voortzetting, die veel wordt gespeeld.",
    "Wat nu te doen?",
    "The clock was already ticking loudly.",
    "Niemand in de zaal begreep het plan.",
]
# Ways to write one move, given its SAN and its squares
SPELLINGS = [
    lambda san, uci: san,
    lambda san, uci: san.replace("x", " x "),
    lambda san, uci: san.replace("x", ":").replace("+", " +"),
    lambda san, uci: san if "O" in san else f"{san[0] * san[0].isupper()}{uci[:2]} - {uci[2:].title()[0].lower()}{uci[3:].upper()}",
    lambda san, uci: f"{uci[:2]}(x){uci[2:]}" if "x" in san else san,
    lambda san, uci: san.replace("O-O-O", "rokade lang").replace("O-O", "rokade kort"),
]  # fmt: skip


def reasons(game):
    return [fault.reason for fault in game.diagnostics]


@given(oracle.SEEDS)
@settings(max_examples=300)
def test_a_score_reads_the_same_with_sentences_between_its_moves(seed):
    dice, board = random.Random(seed), chess.Board()
    spell, gap = dice.choice(SPELLINGS), dice.choice([" ", "\n", "\n\n"])
    bare, told, is_resumed = [], [], False
    while board.ply() < dice.randrange(4, 80) and not board.is_game_over():
        moves = [*board.legal_moves]
        move = dice.choice(moves + [move for move in moves if board.is_castling(move)] * 20)
        number = f"{board.fullmove_number}{'.' if board.turn else '...'} "
        word = spell(board.san(move), move.uci())
        bare.append(number * board.turn + word)
        told.append(number * (board.turn or is_resumed) + word)
        is_resumed = dice.random() < 0.25
        told += [gap + dice.choice(SENTENCES) + gap] * is_resumed
        board.push(move)
    result = dice.choice(["", " 1/2-1/2"]) * (not (is_resumed or board.is_game_over()))
    [score], [game] = (games_of(" ".join(words) + result) for words in (bare, told))
    assert score.uci == [move.uci() for move in board.move_stack]
    assert (game.uci, game.result, game.valid) == (score.uci, score.result, True)
    # Without a result, a last run that follows a sentence may be a note.
    allowed = ["prose"] if result else ["prose", "main-line-in-doubt"]
    assert [code for code in codes(game) if code not in allowed] == codes(score)


@pytest.mark.parametrize("abbreviation", ["bv.", "bijv.", "evt.", "b.v.", "vb.", "mss."])
def test_a_full_stop_after_an_abbreviation_ends_no_sentence(abbreviation):
    text = f"{ITALIAN} 4.c3 Te traag. Beter is {abbreviation} 4...Pf6 5.d4 exd4. Hij aarzelde. 4...d6 5.d4"
    [game] = games_of(text)
    assert game.san[-2:] == ["d6", "d4"]


@pytest.mark.parametrize(
    "rest",
    [
        "4. P slaat e5 Pxe5 5. d4",
        "4. paard slaat e5",
        "4. c3 paard naar f6 5. d4 exd4",
        "4. c3 Daarna ging het snel. 6. cxd4 Lb4+",
        "4. 0-0 Le8 enzovoort.",
        "4. c3 Pb d7 5. d4",
    ],
)
@pytest.mark.parametrize("lead", ["", "Een korte partij.\n\n"])
def test_moves_that_cannot_be_read_cut_no_game_short_in_silence(lead, rest):
    [game] = games_of(f"{lead}{ITALIAN} {rest}")
    assert not game.valid or "main-line-in-doubt" in codes(game)


@pytest.mark.parametrize(
    "second",
    [
        "\n\nDelta speelde met wit tegen Echo: {} remise.",
        "\n\nIn Delta - Echo kwam {} ½-½",
        "\nDelta - Echo\n{}",
        " Daarna volgde {} remise.",
    ],
)
def test_a_short_game_after_another_is_no_side_line(second):
    games = games_of(f"{ITALIAN} 4.c3 Pf6 5.d3 en zwart gaf op.{second.format(FRENCH_DRAW)}")
    assert [(game.plies, game.valid) for game in games] == [(9, True), (12, True)]


def test_a_transposition_in_a_note_is_no_game():
    other = "1.Pf3 Pc6 2.e4 e5 3.Lc4 Lc5 4.d3 Pf6 5.c3 d6 6.0-0 0-0"
    text = f"{ITALIAN} 4.c3 Pf6 5.d3 d6 6.0-0 0-0\n\nDit ontstaat ook na {other}.\n\n7.Te1 a6"
    assert [(game.san[0], game.plies) for game in games_of(text)] == [("e4", 14)]


def test_each_kind_of_choice_can_be_in_doubt():
    """As a quoted line grows, it passes from a note to a game, and the turn is never silent."""
    words = f"{FRENCH_DRAW} 7.Lg5 Lg4 8.Pbd2 Pbd7 9.c3 c6 10.Dc2 Dc7 11.Tfe1 Tfe8".split()
    seen = []
    for plies in range(2, len(words) + 1):
        games = games_of(f"{ITALIAN} 1-0 Ernaast stond {' '.join(words[:plies])}.")
        seen.append((len(games), *(reason for game in games for reason in reasons(game)[1:])))
    assert [*dict.fromkeys(seen)] == [(1,), (1, "other-game"), (2, "quoted-line"), (2,)]


def test_unnumbered_moves_after_words_are_played_or_in_doubt():
    [game] = games_of("e4 e5; daarna Pf3 Pc6; Lb5 a6")
    assert game.plies == 6 or "main-line-in-doubt" in codes(game)


def test_the_number_of_games_changes_no_reading():
    chapter = (
        f"A - B\n{ITALIAN}\n\nBeter is 3...Pf6 4.d3.\n\n4.c3 Pf6 1-0\n\nC - D\n{FRENCH_DRAW}\n\n"
    )
    once = [game.pgn() for game in games_of(chapter)]
    assert [game.pgn() for game in rokade.read(io.StringIO(chapter * 40))] == once * 40


def test_the_file_of_weights_has_every_clue_and_no_other():
    assert {*WEIGHTS} == {*(clue.name.lower() for clue in Clue), "margin"}


PIECES_OF_SCORES = ["1.", "1.", "1...", "2.", "e4", "e5", "d4", "Nf3", "de", "--", "e2-e4", "O-O"]
PIECES_OF_SCORES += ["1-0", "*", "\n", "\n", "\n\n", "(", ")", "{c}", "!"]


@given(st.lists(st.sampled_from(PIECES_OF_SCORES), max_size=16))
@settings(max_examples=600)
def test_the_lanes_agree_on_scores_without_tags(pieces):
    any_bytes.check(" ".join(pieces).encode())


OLD_BOOK = """GAME IV.--Between Mr. Alfa and Dr. Bravo.

    {PGN 04}

    WHITE. (Dr. B.)         BLACK. (Mr. A.)
 1. P. to K's 4th.       1. P. to K's 4th.

[Illustration]

 2. Kt. to K. B's 3d.    2. P. to Q's 3d.

A cramped defence, {160} and none the better for its age.

 3. P. to Q's 4th.
"""


@pytest.mark.parametrize(
    "text",
    [
        OLD_BOOK,
        "Een partij tussen Alfa en Bravo.\n\nWit (B.)   Zwart (A.)\n1. e4 e5 2. Pf3 d6 3. d4",
        "□ Bravo\n■ Alfa\n\n1. e4 e5 2. Nf3 d6 3. d4",
    ],
)
def test_players_as_books_print_them(text):
    [game] = rokade.read(saved(text, "book.txt"))
    assert (game.tags["White"], game.tags["Black"], game.plies) == ("Bravo", "Alfa", 5)
    assert not [mark for mark in ("PGN 04", "Illustration", "160") if mark in game.pgn()]


@pytest.mark.parametrize(
    "label", ["Game {}: ", "Jan won snel: ", "Alfa - Bravo ", "Ronde {}, met wit: "]
)
@pytest.mark.parametrize("result", ["", " 1-0"])
def test_games_after_a_label_on_their_line_stay_apart(label, result):
    mates = ["1.e4 e5 2.Dh5 Pc6 3.Lc4 Pf6 4.Dxf7#", "1.e4 g5 2.d4 f6 3.Dh5#"]
    lines = [f"{label.format(number)}{moves}{result}" for number, moves in enumerate(mates, 1)]
    assert [game.plies for game in games_of("\n".join(lines))] == [7, 5]


def test_long_runs_after_labels_are_games_without_a_result():
    text = f"Tegen Alfa: {FRENCH_DRAW} en ik won.\nTegen Bravo: {ITALIAN} 4.c3 Pf6 5.d4 exd4 en ik niet."
    assert [game.plies for game in games_of(text)] == [12, 10]


def test_a_number_for_black_does_not_lift_a_note_out_of_its_brackets():
    [game] = games_of("1. e4 e5 A normal start. 2. Nf3 (2. Bc4 2... Bc5) 2... Nc6 3. d3 d6 1-0")
    assert (game.san, codes(game)) == (["e4", "e5", "Nf3", "Nc6", "d3", "d6"], ["prose"])


@pytest.mark.parametrize("quote", "\"“„'")
def test_a_quotation_mark_hides_no_move(quote):
    [game] = games_of(f"{ITALIAN}\nHet slot: {quote}4.c3 Pf6 5.d4 exd4{quote} 1-0")
    assert game.san[6:] == ["c3", "Nf6", "d4", "exd4"]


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


@pytest.mark.parametrize(
    "rest",
    [
        "\n\nNa lang nadenken kwam 4.c3 Pf6 5.d4 exd4",
        " 4.b4 Lxb4 5.c3 La5 is het gambiet. 4.c3 Pf6 5.d4 exd4 1-0",
        " 4.c3 d6 is the key square 4...Pf6 5.d4 exd4 1-0",
    ],
)
def test_moves_that_look_played_are_read_or_in_doubt(rest):
    [game] = games_of(ITALIAN + rest)
    assert game.san[6:] == ["c3", "Nf6", "d4", "exd4"] or "main-line-in-doubt" in codes(game)


@pytest.mark.parametrize("result", ["1-0", "*"])
def test_a_game_does_not_go_on_past_its_result(result):
    first, second = games_of(
        f"Alfa - Bravo\n{ITALIAN} {result}\n\nDelta - Echo\n4.c3 Pf6 5.d4 exd4 0-1"
    )
    assert (first.plies, first.result, codes(second)[-1]) == (6, result, "no-start-position")


@pytest.mark.parametrize(
    "rest", ["\nHier ging mijn telefoon af.\n0-1", " Remise? Nee. 4.c3 Pf6 0-1"]
)
def test_a_short_remark_is_no_fault(rest):
    [game] = games_of(ITALIAN + rest)
    assert (game.valid, game.result) == (True, "0-1")


@pytest.mark.parametrize(
    ("title", "white"),
    [("Alfa (zwart) - Bravo (wit)", "Bravo"), ("Alfa (Zwart op Wit) - Bravo (Oost)", "Alfa")],
)
def test_a_colour_beside_a_name_counts(title, white):
    [game] = games_of(f"{title}\n{ITALIAN} 1-0")
    assert game.tags["White"] == white


def test_a_main_line_that_passes_a_result_is_in_doubt():
    text = f"{ITALIAN} 4.c3 Traag. 4...Pf6 5.d3 1-0 5.d4 was het plan 5...exd4 6.cxd4 Lb4+"
    [game] = games_of(text)
    assert game.san[-1] == "d3" or "main-line-in-doubt" in codes(game)


@pytest.mark.parametrize("heading", ["Oplossingen", "LÖSUNGEN", "Решения"])
def test_lists_of_pieces_stay_apart_and_find_their_solutions(heading):
    lists = "Kg1 Ta1 / Kg8 f7 g7 h7\n\nKg1 Db1 / Kh8 g7 h7"
    games = games_of(f"{lists}\n\n{heading}\n\n1. Ta8#\n2. Db8#\n")
    assert [game.san for game in games] == [["Ra8#"], ["Qb8#"]]


def test_a_kings_last_move_is_no_part_of_the_list_below_it():
    games = games_of("1. e4 f6 2. d4 Kf7 *\nKg1 Ta1 / Kg8 f7 g7 h7\n1. Ta8#\n")
    assert [(game.valid, game.plies) for game in games] == [(True, 4), (True, 1)]


def test_of_two_moves_that_are_set_off_alike_the_first_is_played():
    [game] = games_of(f"{ITALIAN}\n\nRustig.\n\n4.a3\n\n4.h3\n\n4...d6 5.d3 1-0\n")
    assert (game.san[6:], reasons(game)) == (["a3", "d6", "d3"], ["prose", "other-move"])


def test_a_broken_tag_in_a_document_costs_no_game():
    games = rokade.read(saved('[E[White "Alfa"]\n\n1. e4 *\n', "page.html"))
    assert [(game.plies, reasons(game)) for game in games] == [(0, ["bad-tag"]), (1, [])]


SPANISH = "1.e4 e5 2.Pf3 Pc6 3.Lb5 a6 4.La4 Pf6 5.0-0 Le7"
PARAGRAPHS = {
    "Een verslag. 1.e4 e5 2.Pf3 Pc6 Een gewone zet hier. 3.Lb5 a6 1-0": 6,
    "1.d4 d5 2.c4 e6 3.Pc3 Pf6 4.Lg5 0-1": 7,
    "1.e4 c5 2.Pf3 d6 1-0": 4,
    "Wit: Kg1, Ta1, e2\nZwart: Kg8, f7, g7, h7\n\n1.Ta8# 1-0": 1,
    "Kg1 Db1 / Kh8 g7 h7\n1.Db7? faalt. 1.Db8# 1-0": 1,
    "Alfa - Bravo\n1.e4 e5 wit geeft op": 2,
    "Partij 2\n1.d4 Pf6 2.c4 Dit zag ik niet. 2...g6 3.Pc3 Lg7 4.e4 d6 5.f3 1-0": 9,
    "Dit ging mis :(\n1.c4 e5 2.Pc3 Pf6 3.g3 0-1\nVolgende keer beter :)": 5,
    "Kees - Klaas\n1.é4 é5 2.Cf3 Cç6 Les noirs défendent. 3.Fç4 Fç5 4.ç3 Cf6 1-0": 8,
}


@given(st.lists(st.sampled_from(list(PARAGRAPHS)), min_size=1, max_size=9))
@settings(max_examples=300)
def test_a_game_reads_the_same_whatever_stands_around_it(paragraphs):
    games = games_of("\n\n".join(paragraphs) + "\n")
    assert [(game.valid, game.plies) for game in games] == [
        (True, PARAGRAPHS[paragraph]) for paragraph in paragraphs
    ]


@pytest.mark.parametrize("label", ["Partij 2", "Ronde 3, gespeeld op vier maart in het clubhuis"])
def test_a_game_under_a_label_needs_no_result(label):
    moves = (
        "1.d4 d5 Dit had ik niet verwacht. 2.c4 e6 3.Pc3 Pf6 4.Lg5 Le7 5.e3 0-0 6.Pf3 Pbd7 7.Tc1"
    )
    assert [game.plies for game in games_of(f"{label}\n{moves}\n\n{ITALIAN} 1-0")] == [13, 6]


@pytest.mark.parametrize(
    ("note", "result"),
    [
        ("Na 6.Te1 b5 en zwart wint. 1-0", "1-0"),
        ("After 6.Te1 b5 7.Lb3 d6 Black wins. 1-0", "1-0"),
        ("De computer geeft 5...b5 6.Lb3 (+0.8). 0-1", "0-1"),
        ("Vanwege 6.Te1 b5 gaf wit op.", "*"),
        ("Zwart\ngeeft op.", "1-0"),
        ("Zwart had geen verweer tegen de aanval van wit en gaf op.", "1-0"),
        ("De rest ontbreekt. Aan bord 2 won zwart.", "*"),
    ],
)
def test_the_last_note_adds_no_move_and_no_wrong_result(note, result):
    [game] = games_of(f"{SPANISH} {note}\n")
    assert (game.valid, game.plies, game.result) == (True, 10, result)


def test_a_printed_result_is_held_against_the_words_before_it():
    [game] = games_of(f"{SPANISH} Wit wint in alle varianten, dacht ik. 0-1\n")
    assert "other-words" in reasons(game)


def test_a_name_before_a_dash_is_no_reply():
    games = games_of(f"{ITALIAN} 4.c3\nKees - Klaas\n{FRENCH_DRAW}\n")
    assert [(game.valid, game.plies) for game in games] == [(True, 7), (True, 12)]


def test_plain_moves_that_are_said_to_follow_bold_ones_are_a_doubt():
    text = f"**{ITALIAN}**\n\nRustig. Of 3...Pf6.\n\n**4.c3 Pf6**\n\nEr volgde nog 5.d4 exd4."
    [game] = rokade.read(saved(text, "report.md"))
    assert game.plies == 10 or "other-move" in reasons(game)


def test_a_game_in_brackets_after_another_is_not_lost():
    games = games_of(f"{ITALIAN} 1-0\n\n(Kees - Klaas: {FRENCH_DRAW} 1-0)\n")
    assert [game.plies for game in games] == [6, 12]


def test_the_last_note_stops_at_another_board():
    [game] = games_of(f"Een verslag. {SPANISH} en wit gaf op. Op bord 2 verloor Piet met 1-0\n")
    assert (game.result, "Piet" in game.pgn()) == ("0-1", False)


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


@pytest.mark.parametrize(
    ("heading", "event"),
    [
        ("Leiden - Delft\nAlfa (1800) - Bravo (1700)", "Leiden - Delft"),
        ("Alfa (1800) - Bravo (1700)\nLeiden - Delft", "?"),
    ],
)
def test_of_two_pairings_the_one_with_ratings_names_the_players(heading, event):
    [game] = games_of(f"{heading}\n{ITALIAN} 1-0\n")
    assert [game.tags.get(name, "?") for name in ("White", "Event")] == ["Alfa", event]


def test_a_game_that_a_database_cites_is_not_taken_in_silence():
    cited = "Relevant: 6.Lxc6 dxc6 7.d3 Pd7 1/2-1/2 (41) Alfa-Bravo Londen 2010"
    [game] = games_of(f"{SPANISH}\n{cited}\n6.Te1 b5 7.Lb3\n")
    assert game.san[10:] == ["Re1", "b5", "Bb3"]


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


@pytest.mark.parametrize("label", ["Partij {}", "#{}", "Alfa - Bravo, ronde {}", "Ronde: {}"])
def test_the_number_that_ends_a_heading_is_no_move_number(label):
    text = f"{label.format(1)}\nd4 d5 c4 e6 1-0\n\n{label.format(2)}\n\ne4 e5 Pf3 Pc6 Lb5 a6\n"
    assert [(game.valid, game.plies) for game in games_of(text)] == [(True, 4), (True, 6)]


@pytest.mark.parametrize("around", ["Alfa - Bravo\n@\n\n#", "#\n\n@", "Een verslag.\n@\n\n#"])
@pytest.mark.parametrize("slip", ["l.e4", "1.e", "1.", "1.ee", "I.e4", "1.e9", ".e4"])
def test_a_slip_in_the_first_move_loses_no_game(around, slip):
    faulty = f"{SPANISH.replace('1.e4', slip)} 6.Te1 b5 7.Lb3 d6 1-0"
    games = games_of(around.replace("@", faulty).replace("#", f"{FRENCH_DRAW} 0-1"))
    sound = [game.plies for game in games if game.valid and set(codes(game)) <= {"prose"}]
    assert sorted(sound) == [12, 14] or len(games) > len(sound)


def test_a_move_number_with_a_bracket_closes_no_side_line():
    text = "1) e4 e5 2) Nf3 Nc6 3) Bb5 a6 (Better was 3...Nf6 4) d3 d6.) 4) Ba4 Nf6 5) O-O 1-0"
    [game] = games_of(text)
    assert (game.valid, game.san[6:]) == (True, ["Ba4", "Nf6", "O-O"])


def test_a_very_short_game_after_its_players_is_no_note_of_the_one_above():
    text = "Ronde 1: Jan - Piet 1.e4 e5 2.Pf3 Pf6 remise\nRonde 2: Kees - Jan 1.d4 d5 remise\n"
    assert [game.plies for game in games_of(text)] == [4, 2]


def test_a_fragment_is_found_though_its_first_move_is_legal_in_the_game_before():
    fragment = "19...a6 20.Dd7 Tb8 21.Lc6 Df2+ 22.Kh1 Df1+ 23.Txf1 Txf1 0-1"
    games = games_of(f"{ITALIAN} Rustig. 4.c3\n\nEn dan dit.\n\n{fragment}\n")
    assert [(game.valid, game.plies) for game in games] == [(True, 7), (False, 0)]


def test_a_move_in_the_next_games_title_is_not_played():
    text = f"### Spaans\n**{SPANISH}**\n\n### Italiaans met 4.c3\n**{ITALIAN} 4.c3 Pf6**\n"
    games = rokade.read(saved(text, "openings.md"))
    assert [(game.plies, set(codes(game)) - {"prose"}) for game in games] == [
        (10, set()),
        (8, set()),
    ]


@pytest.mark.parametrize(
    "title", ["2)", "2.", "2. Smit - Visser", "Rokade - De Pion", "Rokade 2 - De Pion 3, bord 2"]
)
@pytest.mark.parametrize("end", ["", " 1-0", " wit geeft op"])
@pytest.mark.parametrize("second", [FRENCH_DRAW, "d4 d5 c4 e6 Pc3 Pf6 Lg5 Le7 e3 0-0 Pf3 h6"])
def test_no_word_or_number_of_a_title_joins_a_game(title, end, second):
    games = games_of(f"1.e4 e5 2.Pf3 Pc6 3.Lb5 a6 4.La4 Pf6{end}\n\n{title}\n{second}\n")
    assert [(game.valid, game.plies) for game in games] == [(True, 8), (True, 12)]


@pytest.mark.parametrize("above", ["Kees - Henk", "6k1/5ppp/8/8/8/8/3P4/6K1 w - - 0 1"])
def test_a_slip_may_open_a_game_without_numbers(above):
    games = games_of(f"{ITALIAN} 1-0\n\n{above}\nd44 h6 d5 g6\n0-1\n")
    assert [(game.valid, "unknown-word" in reasons(game)) for game in games[1:]] == [(False, True)]


@pytest.mark.parametrize("separator", ",.|")
def test_a_separator_after_a_lone_capture_sign_is_a_space(separator):
    text = f"1. e4 e5 2. Pf3 Pc6 3. d4 exd4 4. Pf3 x{separator} d4\n"
    any_bytes.check(text.encode())
    assert games_of(text)[0].san[-1] == "Nxd4"


@pytest.mark.parametrize(
    ("text", "plies"),
    [
        ("Zet 1: e4 e5\nZet 2: Pf3 Pc6\nZet 3: Lb5 a6", [6]),
        ("l. e4 e5 2. Pf3 Pc6 3. Lb5 a6 1-0", [6]),
        ("Ronde 3: Jan - Ans 1.c4 1-0 (telefoon ging af)", [1]),
        ("Mijn partij: e4 e5 Pf3 Pc6 Lb5 a6 La4 Pf6 0-0 Le7", [10]),
        ("Partij 1: e4 e5 Pf3 Pc6 Lb5 a6\nPartij 2: d4 d5 c4 e6 Pc3 Pf6 Lg5 Le7", [6, 8]),
    ],
)
def test_a_short_game_with_words_on_its_lines_is_found(text, plies):
    games = games_of(f"{text}\n\nJan - Piet\n{FRENCH_DRAW} 1-0\n")
    assert [(game.valid, game.plies) for game in games] == [(True, one) for one in (*plies, 12)]


@pytest.mark.parametrize("around", ["@\n\nAlfa - Bravo\n#", "#\n\nAan bord 2 was het druk.\n\n@"])
def test_moves_outside_every_game_are_in_doubt_before_they_become_a_game(around):
    words = f"{FRENCH_DRAW} 7.Lg5 Lg4 8.Pbd2 Pbd7 9.c3 c6 10.Dc2 Dc7 11.Tfe1 Tfe8".split()
    seen = []
    for plies in range(2, len(words) + 1):
        quote = f"Ernaast stond {' '.join(words[:plies])}."
        games = games_of(around.replace("@", quote).replace("#", f"{ITALIAN} 1-0"))
        found = {reason for game in games for reason in reasons(game)}
        seen.append((len(games), *found - {"prose"}))
    assert [*dict.fromkeys(seen)] == [(1,), (1, "moves-outside"), (2, "quoted-line"), (2,)]


@pytest.mark.parametrize("before", ["", f"{ITALIAN} 1-0\n", f"{ITALIAN}\n\n"])
def test_a_position_in_a_long_first_comment_is_the_start(before):
    fen = "6k1/5ppp/8/8/8/8/4P3/R5K1 w - - 0 1"
    comment = (
        f"{{Uit de clubcompetitie van vorig jaar. {fen} Wit had nog tien seconden op de klok.}}"
    )
    game = games_of(f"{before}{comment} 1. e4 h6 2. Ta8+ Kh7\n")[-1]
    assert (game.valid, game.plies, game.tags["FEN"]) == (True, 4, fen)


def test_an_opening_that_a_line_end_sets_off_by_chance_is_no_game():
    quote = "Hij opent zoals iedereen in onze club dat al jaren doet met\n1.e4 e5 2.Pf3 en is blij."
    assert [game.plies for game in games_of(f"{quote}\n\nA - B\n{FRENCH_DRAW}")] == [12]


def test_a_result_under_the_next_heading_is_not_this_games():
    first, second = games_of(f"{ITALIAN}\n\nKees - Klaas\n0-1\n{FRENCH_DRAW}\n")
    assert (first.valid, first.result, second.plies) == (True, "*", 12)


SCHOLAR = "1. e4 e5 2. Lc4 Pc6 3. Dh5 Pf6 4. Dxf7#"
BACK_RANK = "r5k1/5ppp/8/8/8/8/4QPPP/4R1K1 w - - 0 1"


def test_a_short_game_with_a_remark_is_no_side_line_of_a_game_that_is_over():
    games = games_of(f"{ITALIAN} 0-1\n{SCHOLAR} Het herdersmat. 1-0\n")
    assert [(game.plies, game.result) for game in games] == [(6, "0-1"), (7, "1-0")]


@pytest.mark.parametrize("label", ["Game {} ", "Voorbeeld {}: ", "Ronde {}. ", "**Opgave {}**\n"])
@pytest.mark.parametrize("remark", ["", " Een mooie zet.", "\nDat kent iedereen."])
def test_any_word_with_a_number_can_label_a_game(label, remark):
    moves = [ITALIAN, f"{{{BACK_RANK}}} 1. De8+ Txe8 2. Txe8#", "1. c4 e5 2. Pc3 Pf6"]
    text = "\n\n".join(label.format(place) + line + remark for place, line in enumerate(moves, 1))
    found = [(game.valid, game.plies, game.result) for game in games_of(text)]
    assert found == [(True, 6, "*"), (True, 3, "1-0"), (True, 4, "*")]


@pytest.mark.parametrize("words", ["opgave", "opgave 1-0", "opgave 1 - 0"])
def test_the_word_for_a_puzzle_still_means_a_resignation(words):
    [game] = games_of(f"{ITALIAN} 4.c3 {words}\n")
    assert (game.valid, game.result) == (True, "1-0")


@pytest.mark.parametrize(
    "end",
    [
        "\nDit wint de dame. 1-0",
        "\nIk gaf op.",
        "\n\nZwart gaf op, en daarmee kwam de tussenstand op\n0-1.",
        " Een mooie zet.\n\n1-0\nWat een partij!",
    ],
)
@pytest.mark.parametrize("suffix", [".txt", ".md"])
def test_a_score_may_end_in_words(end, suffix):
    [game] = rokade.read(saved(f"Alfa - Bravo\n{ITALIAN} 4.c3{end}\n", f"game{suffix}"))
    assert (game.valid, game.plies) == (True, 7)
    assert game.result == "1-0" or "other-words" in reasons(game)


def test_an_opening_that_is_quoted_under_a_heading_takes_no_players():
    quote = "Alfa opent altijd met 1.e4 e5 2.Pf3 Pc6 3.Lb5, maar Bravo had iets anders voorbereid."
    [game] = games_of(f"Alfa - Bravo\n\n{quote}\n\n{FRENCH_DRAW} 1/2-1/2\n")
    assert (game.plies, game.tags["White"]) == (12, "Alfa")


@pytest.mark.parametrize("note", ["I had expected d4 d5", "Black wants g6, Bg7"])
def test_two_moves_at_the_end_of_a_note_open_no_game(note):
    [game] = games_of(f"Alfa - Bravo\n1.d4 Nf6 {note}\n2.c4 e6 3.Nc3 c6 4.Nf3 Be7 1-0\n")
    assert game.san[:3] == ["d4", "Nf6", "c4"]


def test_a_word_for_game_at_the_end_of_a_line_labels_no_move_number():
    [game] = games_of("1: e4 e5 2: Pf3 Pc6\nZwart wint later de partij\n3: Lb5 a6 4: La4 Pf6 0-1\n")
    assert (game.valid, game.plies) == (True, 8)


def test_a_side_line_that_a_line_end_sets_off_by_chance_is_not_played_in_silence():
    [game] = games_of(f"{ITALIAN} Beter was 3...Pf6. 4.c3 Beter was\n4.d3. 4...d6\n")
    assert game.san[6] == "c3" or "main-line-in-doubt" in codes(game)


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


@given(oracle.SEEDS)
@settings(max_examples=100)
def test_a_score_reads_the_same_with_a_diagram_after_any_move(seed):
    dice, board, words = random.Random(seed), chess.Board(), []
    plies = dice.randrange(4, 30)
    shown = dice.randrange(2, plies + 1)
    while board.ply() < plies and not board.is_game_over():
        is_numbered = board.turn or board.ply() == shown
        number = f"{board.fullmove_number}{'.' if board.turn else '...'}" * is_numbered
        words.append(number + board.san_and_push(dice.choice([*board.legal_moves])))
        if board.ply() == shown:
            words.append(dice.choice(["\n%s\n", "\nFEN: %s\n", "\n{%s}\n"]) % board.fen())
    result = board.result() if board.is_game_over() else "1/2-1/2"
    [game] = games_of(f"{' '.join(words)} {result}\n")
    assert (game.uci, game.result) == ([move.uci() for move in board.move_stack], result)


@pytest.mark.parametrize("between", ["Stand 2-1.", "\nIk had 1.e4 voorbereid.\n\n## 2.\n"])
def test_a_number_above_a_game_without_numbers_is_none_of_its_own(between):
    text = f"{ITALIAN} 1-0\n{between}\nd4 Pf6 Pd2 e5 dxe5 Pg4 h3 Pe3\n"
    games = rokade.read(saved(text, "report.md"))
    assert [(game.valid, game.plies) for game in games] == [(True, 6), (True, 8)]


@pytest.mark.parametrize("words", ["Zie diagram", "See the diagram"])
def test_moves_after_a_pointer_to_a_diagram_are_played(words):
    [game] = games_of(f"{ITALIAN} 4.c3\n{words} 4...Pf6 5.d4 exd4\n")
    assert game.plies == 10


def test_a_list_of_other_results_gives_the_game_above_it_none():
    [game] = games_of(f"{ITALIAN}\n\nOverige uitslagen:\nSmit - Kok\n1-0\nVos - Dekker\n1-0\n")
    assert game.result == "*"


def test_a_short_mate_in_the_middle_of_a_sentence_is_no_game_in_silence():
    games = games_of(f"Het narrenmat 1.f3 e5 2.g4 Dh4# kent iedereen.\n\nA - B\n{FRENCH_DRAW}\n")
    assert len(games) == 1 or "quoted-line" in reasons(games[0])


@pytest.mark.parametrize("end", ["", " Zwart gaf op.", " 1-0"])
@pytest.mark.parametrize("note", ["(3... d6", "{een goede zet"])
def test_a_forgotten_bracket_cuts_no_score_short(note, end):
    [game] = games_of(f"1. e4 e5 2. Pf3 Pc6 3. Lb5 a6 {note} 4. La4 Pf6 5. 0-0 Le7{end}\n")
    assert "unclosed" in codes(game)


def test_a_side_line_in_brackets_on_its_own_line_is_not_played():
    moves = "1.d4 d5 2.c4 e6 3.Nf3 Nf6 4.Nc3 Nbd7 5.Bg5 Be7 6.e3\n(6.Ne4)"
    fen = "r1bqk2r/pppnbppp/4pn2/3p2B1/2PP4/2N1PN2/PP3PPP/R2QKB1R b KQkq - 0 6"
    assert [game.plies for game in games_of(f"{moves}\n\n{fen}\n\n6...O-O 7.Rc1 c6 1-0")] == [14]


def test_a_game_of_one_move_between_two_others_is_found():
    forfeit = "Bakker - Visser\n1. e4 en zwart kwam niet opdagen. 1-0"
    games = games_of(f"A - B\n{ITALIAN} 0-1\n\n{forfeit}\n\nC - D\n{FRENCH_DRAW} 0-1\n")
    assert [game.plies for game in games] == [6, 1, 12]


def test_the_moves_that_a_title_gives_in_brackets_are_no_game():
    games = games_of(f"{ITALIAN} 1-0\n\nFrans (1.e4 e6 2.d4 d5 3.exd5 exd5)\n{FRENCH_DRAW} 0-1\n")
    assert [(game.valid, game.plies) for game in games] == [(True, 6), (True, 12)]


@pytest.mark.parametrize("above", ["Bakker - Smit", "Aan het volgende bord ging het zo."])
@pytest.mark.parametrize("first", ["1. e e5\n", "1. e4 e 5\n", ""])
def test_a_game_without_its_first_moves_is_not_lost_in_silence(above, first):
    games = games_of(
        f"{SPANISH} 1-0\n\n{above}\n\n{first}2. f4 exf4\n3. Lc4 d5\n4. Lxd5 Dh4+ 0-1\n"
    )
    assert {"no-start-position", "unreadable", "main-line-in-doubt"} & {
        code for game in games for code in codes(game)
    }


def test_a_puzzle_whose_position_cannot_be_read_is_reported():
    puzzle = "Puzzle 1\nWhite: Kg1, Rooks a1 and d1\nBlack: Kg8, Ra8\n1. Rxa8#"
    last = games_of(f"{SPANISH} 1-0\n\n{puzzle}\n")[-1]
    assert not last.valid or "other-game" in reasons(last)


def test_a_comment_after_a_semicolon_may_begin_with_a_move():
    [game] = games_of("1. e4 e5\n2. Pf3 Pc6\n3. Lb5 a6 ; d3 is nu rustig\n4. La4 Pf6\n1-0\n")
    assert (game.plies, codes(game)) == (8, [])


def test_a_first_move_on_a_line_of_its_own_never_goes_unnoticed():
    puzzle = "Opgave\nWit: Kg1, Ta1 (2 stukken)\nZwart: Kg8, f7, g7, h7 (4 stukken)\n1.Ta8#"
    games = games_of(f"{SPANISH} 1-0\n\n{puzzle}\n")
    assert len(games) == 2 or "main-line-in-doubt" in codes(games[0])


def test_a_square_after_a_comma_holds_a_pawn():
    [game] = games_of("Wit: Kg1, Dd1, e5, pionnen f2, g2\nZwart: Kg8, h7\n")
    assert game.tags["FEN"].startswith("6k1/7p/8/4P3/8/8/5PP1/3Q2K1")


def test_whose_turn_it_is_in_one_puzzle_says_nothing_of_the_one_before():
    text = "Wit: Kg1, Ta1\nZwart: Kg8, h7\n\nWit: Kh1, h2\nZwart: Kg8, Te8\nZwart aan zet\n"
    assert [game.tags["FEN"].split()[1] for game in games_of(text)] == ["w", "b"]


def test_the_letter_l_in_a_move_number_is_a_one():
    typed = f"{FRENCH_DRAW} 7.Lg5 Lg4 8.Pbd2 Pbd7 9.c3 c6 10.Dc2 Dc7 11.Tfe1 Tfe8 0-1"
    scanned = typed.replace("10.", "l0.").replace("11.", "ll.").replace("1.e4", "l.e4")
    clean, read = (games_of(f"{ITALIAN} 1-0\n\nKees - Wim\n{text}") for text in (typed, scanned))
    assert [game.pgn() for game in read] == [game.pgn() for game in clean]
    assert [reasons(game) for game in read] == [[], []]


def test_a_stray_bracket_after_a_number_does_not_cut_a_game_short():
    [game] = games_of(f"Een mooie partij. {ITALIAN} Een gewone zet. 4.c3 Pf6 5.( d3 d6 1-0")
    assert (game.valid, game.plies, game.result) == (True, 10, "1-0")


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


@pytest.mark.parametrize("told", ["Wit speelde Dxf7 mat.", "Er volgde Dxf7#"])
def test_a_move_that_is_told_as_played_needs_no_number(told):
    [game] = games_of(f"1.e4 e5 2.Lc4 Pc6 3.Dh5 Pf6 {told}\n")
    assert (game.valid, game.san[-1], game.result) == (True, "Qxf7#", "1-0")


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


def test_a_move_in_a_heading_is_no_part_of_the_score_above_it():
    text = f"### Eerst\n{ITALIAN}\n\n### 4.c3 (rustig)\n{FRENCH_DRAW}\n"
    games = rokade.read(saved(text, "lijnen.md"))
    assert [(game.valid, game.plies) for game in games] == [(True, 6), (True, 12)]


def test_a_move_in_parts_keeps_its_place_before_a_quotation_mark():
    [game] = games_of('Hij zei: "1.e4 d5 2.e4(x)d5" en speelde 2...Dxd5 3.Pc3 Da5 0-1\n')
    assert '2. exd5 {" en speelde} 2... Qxd5' in game.pgn()


OPENINGS = {"Réti": "1.Pf3 d5", "Tegen Smit": ITALIAN, "Frans": FRENCH_DRAW, "Bird": "1.f4 d5"}


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "line",
    ["{0} opening {1}", "A00\t{0} opening\t{1}", "- {0} opening: {1}", "{1} - {0} opening", "{1} met kansen."],
)  # fmt: skip
def test_each_line_of_a_list_is_a_game_whatever_words_stand_beside_it(line, gap):
    games = games_of(gap.join(line.format(*entry) for entry in OPENINGS.items()))
    assert [(game.valid, game.plies) for game in games] == [(True, n) for n in (2, 6, 12, 2)]


def test_sentences_that_quote_openings_are_no_list():
    quotes = "Wij bekeken 1.d4 d5 2.c4.\nOok zagen we 1.c4 e5 2.g3."
    assert [game.plies for game in games_of(f"{FRENCH_DRAW} 1-0\n\n{quotes}\n")] == [12]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("title", ["Tegen Bos (0-1)", "vs Bos 0-1", "Bos geeft op na 6 zetten"])
def test_a_result_in_a_title_is_not_that_of_the_game_above(title, gap):
    games = games_of(f"Tegen Smit\n{ITALIAN}{gap}{title}\n{FRENCH_DRAW}\n")
    assert [game.plies for game in games] == [6, 12]
    assert games[0].result == "*"


def test_the_side_after_the_verb_resigns():
    [game] = games_of(f"{ITALIAN} Tot opluchting van wit gaf zwart op.")
    assert game.result == "1-0"


@pytest.mark.parametrize(
    "end", [" Er is geen redden aan (4.c3 Pf6). 1-0", "\n\nOp 4.c3 Pf6 +-\n\n1-0"]
)
def test_a_result_after_a_last_note_does_not_make_the_note_played(end):
    [game] = games_of(ITALIAN + end)
    assert (game.plies, game.result) == (6, "1-0")


@pytest.mark.parametrize(
    "end", [". Vorig jaar speelde hij b4. 1-0", " Zonder 4.c3 Pf6 af te wachten gaf zwart op."]
)
def test_last_moves_that_only_words_call_played_are_a_doubt(end):
    [game] = games_of(ITALIAN + end)
    assert game.plies == 6 or "earlier-end" in reasons(game)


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


ELEPHANT_TRAP = "1.d4 d5 2.c4 e6 3.Pc3 Pf6 4.Lg5 Pbd7 5.cxd5 exd5"
AFTER_TRAP = "6.Pxd5 Pxd5 7.Lxd8 Lb4+ 8.Dd2 Lxd2+ 9.Kxd2 Kxd8"


@pytest.mark.parametrize(
    ("name", "heading"),
    [("les.md", "### {}\n\nZo gaat het.\n"), ("les.html", "<h3>{}</h3><p>Zo.</p>")],
)
@pytest.mark.parametrize("count", [2, 4])
def test_a_game_may_go_on_in_headings(name, heading, count):
    pairs = re.findall(r"\S+ \S+", AFTER_TRAP)[:count]
    text = "\n\n".join([ELEPHANT_TRAP, "Een val.", *map(heading.format, pairs)])
    [game] = rokade.read(saved(text, name))
    assert (game.valid, game.plies) == (True, 10 + 2 * count)


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
@pytest.mark.parametrize("opening", [ELEPHANT_TRAP, re.sub(r"\d\.", "", ELEPHANT_TRAP)])
def test_a_game_may_go_on_without_numbers(opening, gap):
    rest = re.sub(r"\d\.", "", AFTER_TRAP)
    [game] = games_of(gap.join([opening, "Vanaf hier in tijdnood.", f"{rest} 0-1"]))
    assert (game.valid, game.plies, game.result) == (True, 18, "0-1")


@pytest.mark.parametrize("end", ["", " en wit gaf op.", " en remise."])
@pytest.mark.parametrize("slip", [-1, -4, 10])
def test_the_rest_of_a_game_under_wrong_numbers_is_no_note_in_silence(slip, end):
    rest = re.sub(r"\d(?=\.)", lambda number: str(int(number[0]) + slip), AFTER_TRAP)
    games = games_of(f"{ELEPHANT_TRAP} Een bekende val. {rest}{end}")
    assert any(set(codes(game)) - {"prose"} for game in games)


@pytest.mark.parametrize("cited", ["½-½ was Bakker-Mol, 1998.", "½-½ Bakker-Mol, 1998.", "remise."])
def test_a_cited_game_is_not_the_main_line_in_silence(cited):
    [game] = games_of(f"{ELEPHANT_TRAP}\n6.e3 c6 7.Ld3 Le7 {cited}\n{AFTER_TRAP} en wit gaf op.")
    assert game.plies == 18 or "main-line-in-doubt" in codes(game)


@pytest.mark.parametrize(
    "words",
    [
        "Ik had wit en gaf op.",
        "Ik gaf op (ik had wit).",
        "Ik (wit) gaf op.",
        "De witspeler gaf op.",
    ],
)
def test_a_player_may_resign_after_their_own_move(words):
    [game] = games_of(f"{ELEPHANT_TRAP} 6.Pxd5\n{words}")
    assert (game.plies, game.result) == (11, "0-1")


@pytest.mark.parametrize("names", ["", "Jansen - Kok\n"])
def test_closing_words_above_a_game_are_not_its_title(names):
    games = games_of(f"{ITALIAN}\nEen rustige opening.\nZwart gaf op\n{names}{FRENCH_DRAW} 0-1\n")
    assert [(game.valid, game.result) for game in games] == [(True, "1-0"), (True, "0-1")]


def test_a_remark_may_follow_a_result_and_its_words():
    [game] = games_of(f"{ITALIAN} 1-0 Zwart gaf op. Een blunder in tijdnood, maar goed.")
    assert (game.valid, game.result) == (True, "1-0")


def test_points_in_a_table_are_no_draw():
    [game] = games_of(f"{ITALIAN}\n\nNa ronde 3\n1. Jansen 3\n2. Smit 2½\n3. Mol 1\n")
    assert game.result == "*"


def test_a_wrapped_sentence_is_no_list():
    sentence = "De opening 1.e4 e5 2.f4\nis scherper dan 1.d4 d5 2.c4\nmaar minder goed."
    assert [game.plies for game in games_of(f"{FRENCH_DRAW} 1-0\n\n{sentence}\n")] == [12]


def test_the_lines_of_a_list_may_end_in_a_full_stop():
    games = games_of("Réti: 1.Pf3 d5.\nBird: 1.f4 d5.\nFrans: 1.e4 e6.\n")
    assert [game.plies for game in games] == [2, 2, 2]


def test_a_longer_opening_that_a_sentence_quotes_is_no_game_in_silence():
    quote = f"Thuis had ik {ELEPHANT_TRAP} voorbereid, maar het liep anders."
    games = games_of(f"Jansen - Smit\n\n{quote}\n\n{FRENCH_DRAW} 1-0\n")
    assert len(games) == 1 or "quoted-line" in reasons(games[0])


def test_another_order_of_moves_to_the_same_position_is_no_new_game_in_silence():
    other_order = "1.c4 e6 2.Pc3 d5 3.d4 Pf6 4.Lg5 Pbd7 5.cxd5 exd5"
    games = games_of(f"{ELEPHANT_TRAP}\n\nDit ontstaat ook na {other_order}\n\n{AFTER_TRAP} 0-1")
    assert [(game.plies, game.uci[0]) for game in games] == [(18, "d2d4")]


@pytest.mark.parametrize("lead", ["Zo ging het: ", "Jansen - Smit\n\nI."])
def test_a_game_is_found_without_the_number_of_its_first_move(lead):
    [game] = games_of(f"{lead}{ITALIAN.removeprefix('1.')} 4.c3 Pf6 Een goede zet. 5.d4 1-0")
    assert (game.valid, game.plies) == (True, 9)


def test_a_viewers_game_that_ends_in_a_star_has_the_result_of_its_tag():
    page = f'<script>pgn = `[Result "0-1"]\n\n{ITALIAN} *`</script>'
    [game] = rokade.read(saved(page, "partij.html"))
    assert (game.result, codes(game)) == ("0-1", [])


def test_a_game_whose_first_moves_are_a_part_of_a_sentence_is_not_lost():
    games = games_of(f"Hij begon met {ITALIAN.removeprefix('1.')} 4.c3 Pf6 1-0\n\n{FRENCH_DRAW}\n")
    assert len(games) == 2 or "main-line-in-doubt" in codes(games[0])
