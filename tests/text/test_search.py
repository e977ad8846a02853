"""What the search takes for the main line, for a note or for a slip, and what is in doubt."""

import io
import random
import re

import chess
import pytest
from hypothesis import given, settings, strategies as st

import any_bytes
import oracle
import rokade
from helpers import codes, games_of, reasons, saved
from rokade.text.search.beam import WEIGHTS
from rokade.text.search.clues import Clue
from scores import AFTER_TRAP, ELEPHANT_TRAP, FRENCH_DRAW, ITALIAN, SPANISH

SENTENCES = [
    "Hier dacht wit lang over.",
    "Een rustige voortzetting, die veel wordt gespeeld.",
    "Wat nu te doen?",
    "The clock was already ticking loudly.",
    "Niemand in de zaal begreep het plan.",
]
SPELLINGS = [
    lambda san, uci: san,
    lambda san, uci: san.replace("x", " x "),
    lambda san, uci: san.replace("x", ":").replace("+", " +"),
    lambda san, uci: san if "O" in san else f"{san[0] * san[0].isupper()}{uci[:2]} - {uci[2:].title()[0].lower()}{uci[3:].upper()}",
    lambda san, uci: f"{uci[:2]}(x){uci[2:]}" if "x" in san else san,
    lambda san, uci: san.replace("O-O-O", "rokade lang").replace("O-O", "rokade kort"),
]  # fmt: skip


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


def test_a_number_for_black_does_not_lift_a_note_out_of_its_brackets():
    [game] = games_of("1. e4 e5 A normal start. 2. Nf3 (2. Bc4 2... Bc5) 2... Nc6 3. d3 d6 1-0")
    assert (game.san, codes(game)) == (["e4", "e5", "Nf3", "Nc6", "d3", "d6"], ["prose"])


@pytest.mark.parametrize("quote", "\"“„'")
def test_a_quotation_mark_hides_no_move(quote):
    [game] = games_of(f"{ITALIAN}\nHet slot: {quote}4.c3 Pf6 5.d4 exd4{quote} 1-0")
    assert game.san[6:] == ["c3", "Nf6", "d4", "exd4"]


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


def test_a_main_line_that_passes_a_result_is_in_doubt():
    text = f"{ITALIAN} 4.c3 Traag. 4...Pf6 5.d3 1-0 5.d4 was het plan 5...exd4 6.cxd4 Lb4+"
    [game] = games_of(text)
    assert game.san[-1] == "d3" or "main-line-in-doubt" in codes(game)


def test_of_two_moves_that_are_set_off_alike_the_first_is_played():
    [game] = games_of(f"{ITALIAN}\n\nRustig.\n\n4.a3\n\n4.h3\n\n4...d6 5.d3 1-0\n")
    assert (game.san[6:], reasons(game)) == (["a3", "d6", "d3"], ["prose", "other-move"])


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


def test_a_name_before_a_dash_is_no_reply():
    games = games_of(f"{ITALIAN} 4.c3\nKees - Klaas\n{FRENCH_DRAW}\n")
    assert [(game.valid, game.plies) for game in games] == [(True, 7), (True, 12)]


def test_plain_moves_that_are_said_to_follow_bold_ones_are_a_doubt():
    text = f"**{ITALIAN}**\n\nRustig. Of 3...Pf6.\n\n**4.c3 Pf6**\n\nEr volgde nog 5.d4 exd4."
    [game] = rokade.read(saved(text, "report.md"))
    assert game.plies == 10 or "other-move" in reasons(game)


def test_a_game_that_a_database_cites_is_not_taken_in_silence():
    cited = "Relevant: 6.Lxc6 dxc6 7.d3 Pd7 1/2-1/2 (41) Alfa-Bravo Londen 2010"
    [game] = games_of(f"{SPANISH}\n{cited}\n6.Te1 b5 7.Lb3\n")
    assert game.san[10:] == ["Re1", "b5", "Bb3"]


def test_a_move_number_with_a_bracket_closes_no_side_line():
    text = "1) e4 e5 2) Nf3 Nc6 3) Bb5 a6 (Better was 3...Nf6 4) d3 d6.) 4) Ba4 Nf6 5) O-O 1-0"
    [game] = games_of(text)
    assert (game.valid, game.san[6:]) == (True, ["Ba4", "Nf6", "O-O"])


@pytest.mark.parametrize("separator", ",.|")
def test_a_separator_after_a_lone_capture_sign_is_a_space(separator):
    text = f"1. e4 e5 2. Pf3 Pc6 3. d4 exd4 4. Pf3 x{separator} d4\n"
    any_bytes.check(text.encode())
    assert games_of(text)[0].san[-1] == "Nxd4"


def test_a_side_line_that_a_line_end_sets_off_by_chance_is_not_played_in_silence():
    [game] = games_of(f"{ITALIAN} Beter was 3...Pf6. 4.c3 Beter was\n4.d3. 4...d6\n")
    assert game.san[6] == "c3" or "main-line-in-doubt" in codes(game)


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


@pytest.mark.parametrize("words", ["Zie diagram", "See the diagram"])
def test_moves_after_a_pointer_to_a_diagram_are_played(words):
    [game] = games_of(f"{ITALIAN} 4.c3\n{words} 4...Pf6 5.d4 exd4\n")
    assert game.plies == 10


@pytest.mark.parametrize("end", ["", " Zwart gaf op.", " 1-0"])
@pytest.mark.parametrize("note", ["(3... d6", "{een goede zet"])
def test_a_forgotten_bracket_cuts_no_score_short(note, end):
    [game] = games_of(f"1. e4 e5 2. Pf3 Pc6 3. Lb5 a6 {note} 4. La4 Pf6 5. 0-0 Le7{end}\n")
    assert "unclosed" in codes(game)


def test_a_side_line_in_brackets_on_its_own_line_is_not_played():
    moves = "1.d4 d5 2.c4 e6 3.Nf3 Nf6 4.Nc3 Nbd7 5.Bg5 Be7 6.e3\n(6.Ne4)"
    fen = "r1bqk2r/pppnbppp/4pn2/3p2B1/2PP4/2N1PN2/PP3PPP/R2QKB1R b KQkq - 0 6"
    assert [game.plies for game in games_of(f"{moves}\n\n{fen}\n\n6...O-O 7.Rc1 c6 1-0")] == [14]


def test_a_comment_after_a_semicolon_may_begin_with_a_move():
    [game] = games_of("1. e4 e5\n2. Pf3 Pc6\n3. Lb5 a6 ; d3 is nu rustig\n4. La4 Pf6\n1-0\n")
    assert (game.plies, codes(game)) == (8, [])


def test_the_letter_l_in_a_move_number_is_a_one():
    typed = f"{FRENCH_DRAW} 7.Lg5 Lg4 8.Pbd2 Pbd7 9.c3 c6 10.Dc2 Dc7 11.Tfe1 Tfe8 0-1"
    scanned = typed.replace("10.", "l0.").replace("11.", "ll.").replace("1.e4", "l.e4")
    clean, read = (games_of(f"{ITALIAN} 1-0\n\nKees - Wim\n{text}") for text in (typed, scanned))
    assert [game.pgn() for game in read] == [game.pgn() for game in clean]
    assert [reasons(game) for game in read] == [[], []]


def test_a_stray_bracket_after_a_number_does_not_cut_a_game_short():
    [game] = games_of(f"Een mooie partij. {ITALIAN} Een gewone zet. 4.c3 Pf6 5.( d3 d6 1-0")
    assert (game.valid, game.plies, game.result) == (True, 10, "1-0")


@pytest.mark.parametrize("told", ["Wit speelde Dxf7 mat.", "Er volgde Dxf7#"])
def test_a_move_that_is_told_as_played_needs_no_number(told):
    [game] = games_of(f"1.e4 e5 2.Lc4 Pc6 3.Dh5 Pf6 {told}\n")
    assert (game.valid, game.san[-1], game.result) == (True, "Qxf7#", "1-0")


def test_words_alone_do_not_bear_out_a_told_move():
    [game] = games_of("1.e4 e5 2.Lc4 Pc6 3.Dh5 Pf6 Wit speelde Df3 remise.\n")
    assert (game.san[-1], reasons(game)) == ("Qf3", ["prose", "earlier-end"])


def test_a_move_in_parts_keeps_its_place_before_a_quotation_mark():
    [game] = games_of('Hij zei: "1.e4 d5 2.e4(x)d5" en speelde 2...Dxd5 3.Pc3 Da5 0-1\n')
    assert '2. exd5 {" en speelde} 2... Qxd5' in game.pgn()


@pytest.mark.parametrize(
    "end", [". Vorig jaar speelde hij b4. 1-0", " Zonder 4.c3 Pf6 af te wachten gaf zwart op."]
)
def test_last_moves_that_only_words_call_played_are_a_doubt(end):
    [game] = games_of(ITALIAN + end)
    assert game.plies == 6 or "earlier-end" in reasons(game)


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


@pytest.mark.parametrize("move", ["BxNa4", "BxQc6"])
def test_a_wrong_victim_is_reported_though_the_notes_have_other_letters(move):
    note = "Beter was 3.Lc4 Lc5 4.De2 De7 met spel."
    [game] = games_of(f"1.e4 e5 2.Nf3 Nc6 3.Bb5 {note} 3...a6 4.{move} Nf6 1-0")
    assert "capture-mark" in codes(game)
