"""Which moves in running text begin a game, and which are only quoted."""

import pytest

import rokade
from helpers import codes, games_of, reasons, saved
from scores import AFTER_TRAP, BACK_RANK, ELEPHANT_TRAP, FRENCH_DRAW, ITALIAN, SCHOLAR, SPANISH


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


@pytest.mark.parametrize(
    ("title", "white"),
    [("Alfa (zwart) - Bravo (wit)", "Bravo"), ("Alfa (Zwart op Wit) - Bravo (Oost)", "Alfa")],
)
def test_a_colour_beside_a_name_counts(title, white):
    [game] = games_of(f"{title}\n{ITALIAN} 1-0")
    assert game.tags["White"] == white


def test_a_broken_tag_in_a_document_costs_no_game():
    games = rokade.read(saved('[E[White "Alfa"]\n\n1. e4 *\n', "page.html"))
    assert [(game.plies, reasons(game)) for game in games] == [(0, ["bad-tag"]), (1, [])]


@pytest.mark.parametrize("label", ["Partij 2", "Ronde 3, gespeeld op vier maart in het clubhuis"])
def test_a_game_under_a_label_needs_no_result(label):
    moves = (
        "1.d4 d5 Dit had ik niet verwacht. 2.c4 e6 3.Pc3 Pf6 4.Lg5 Le7 5.e3 0-0 6.Pf3 Pbd7 7.Tc1"
    )
    assert [game.plies for game in games_of(f"{label}\n{moves}\n\n{ITALIAN} 1-0")] == [13, 6]


def test_a_game_in_brackets_after_another_is_not_lost():
    games = games_of(f"{ITALIAN} 1-0\n\n(Kees - Klaas: {FRENCH_DRAW} 1-0)\n")
    assert [game.plies for game in games] == [6, 12]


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


def test_an_opening_that_a_line_end_sets_off_by_chance_is_no_game():
    quote = "Hij opent zoals iedereen in onze club dat al jaren doet met\n1.e4 e5 2.Pf3 en is blij."
    assert [game.plies for game in games_of(f"{quote}\n\nA - B\n{FRENCH_DRAW}")] == [12]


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


@pytest.mark.parametrize("between", ["Stand 2-1.", "\nIk had 1.e4 voorbereid.\n\n## 2.\n"])
def test_a_number_above_a_game_without_numbers_is_none_of_its_own(between):
    text = f"{ITALIAN} 1-0\n{between}\nd4 Pf6 Pd2 e5 dxe5 Pg4 h3 Pe3\n"
    games = rokade.read(saved(text, "report.md"))
    assert [(game.valid, game.plies) for game in games] == [(True, 6), (True, 8)]


def test_a_short_mate_in_the_middle_of_a_sentence_is_no_game_in_silence():
    games = games_of(f"Het narrenmat 1.f3 e5 2.g4 Dh4# kent iedereen.\n\nA - B\n{FRENCH_DRAW}\n")
    assert len(games) == 1 or "quoted-line" in reasons(games[0])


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


def test_a_first_move_on_a_line_of_its_own_never_goes_unnoticed():
    puzzle = "Opgave\nWit: Kg1, Ta1 (2 stukken)\nZwart: Kg8, f7, g7, h7 (4 stukken)\n1.Ta8#"
    games = games_of(f"{SPANISH} 1-0\n\n{puzzle}\n")
    assert len(games) == 2 or "main-line-in-doubt" in codes(games[0])


def test_a_move_in_a_heading_is_no_part_of_the_score_above_it():
    text = f"### Eerst\n{ITALIAN}\n\n### 4.c3 (rustig)\n{FRENCH_DRAW}\n"
    games = rokade.read(saved(text, "lijnen.md"))
    assert [(game.valid, game.plies) for game in games] == [(True, 6), (True, 12)]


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


def test_a_game_whose_first_moves_are_a_part_of_a_sentence_is_not_lost():
    games = games_of(f"Hij begon met {ITALIAN.removeprefix('1.')} 4.c3 Pf6 1-0\n\n{FRENCH_DRAW}\n")
    assert len(games) == 2 or "main-line-in-doubt" in codes(games[0])


@pytest.mark.parametrize("end", ["0-1", "en verloor. 0-1"])
def test_a_short_game_may_be_told_on_the_line_below_a_result(end):
    above = f"Bas speelde {ELEPHANT_TRAP} {AFTER_TRAP} {end}\n"
    games = games_of(f"{above}Tim speelde {ITALIAN} 4.c3 Pf6 en won. 1-0")
    assert [(game.plies, game.result) for game in games] == [(18, "0-1"), (8, "1-0")]
    [game] = games_of(f"{above}Tim won na {ITALIAN} vrij snel. 1-0")
    assert "main-line-in-doubt" in codes(game)


@pytest.mark.parametrize("first", ["e", "onleesbaar"])
def test_a_game_whose_first_move_cannot_be_read_stays_a_game(first):
    games = games_of(f"{ELEPHANT_TRAP}\n\nVisser - Mulder\n{SPANISH.replace('e4', first)}")
    assert [game.valid for game in games] == [True, False]


def test_a_game_that_has_lost_its_first_number_does_not_vanish_in_silence():
    games = games_of(f"{ELEPHANT_TRAP} {AFTER_TRAP}\n\ne4 c5 2.Pf3 d6 3.d4 cxd4 4.Pxd4 Pf6")
    assert len(games) == 2 or "main-line-in-doubt" in codes(games[0])


@pytest.mark.parametrize(
    "quote",
    ["Het damegambiet ontstaat na 1.d4 d5 2.c4 e6.", "Ik had gerekend op 1.e4 c5 2.Pf3 d6."],
)
def test_an_opening_that_ends_a_sentence_leaves_the_heading_to_the_game(quote):
    [game] = games_of(f"Smit - Bos 0-1\n\n{quote}\n\n{ELEPHANT_TRAP} {AFTER_TRAP}\n")
    assert (game.tags["White"], game.plies, game.result) == ("Smit", 18, "0-1")


def test_a_short_game_in_a_sentence_stays_if_the_next_has_a_heading_too():
    text = f"Smit - Bos\n\nBos moest weg na {ITALIAN}.\n\nVos - Kok\n\n{FRENCH_DRAW}\n"
    assert [(game.tags["White"], game.plies) for game in games_of(text)] == [
        ("Smit", 6),
        ("Vos", 12),
    ]


@pytest.mark.parametrize("above", ["", f"Alfa - Bravo\n{SPANISH} 1-0\n\n"])
@pytest.mark.parametrize(
    "story",
    [
        "Na {} stond het gelijk. Na {} was het uit (0-1).",
        "Ben had zwart. Na {} was de theorie op. Er volgde {} en wit gaf op.",
        "De opening was rustig: {}. Met {} maakte hij het af.",
    ],
)
def test_a_game_may_be_told_in_sentences(above, story):
    opening, rest = ELEPHANT_TRAP.split(" 5.")
    games = games_of(above + story.format(opening, f"5.{rest} {AFTER_TRAP}"))
    assert [(game.valid, game.plies) for game in games] == [(True, 10)] * bool(above) + [(True, 18)]


def test_a_first_move_in_a_note_takes_over_no_game():
    [game] = games_of("1.d4! Vorig jaar speelde ik 1.b4 en verloor. 1...f5 2.e4 fxe4 3.Pc3 Pf6 1-0")
    assert game.san[0] == "d4"


@pytest.mark.parametrize("lead", ["Mijn partij van dinsdag:", "Alfa - Bravo, Utrecht 2024:"])
def test_numbers_need_no_dots_after_a_label(lead):
    [game] = games_of(f"{lead} {SPANISH.replace('.', ' ')} 1-0")
    assert (game.valid, game.plies, game.result) == (True, 10, "1-0")


@pytest.mark.parametrize("stamp", ["", "[10-03-2024 21:14] "])
@pytest.mark.parametrize("name", ["Jan", "Ben", "Eva"])
def test_a_line_of_a_chat_is_no_move(stamp, name):
    lines = [f"Kees: {SCHOLAR}", f"{name}: mooi!", f"Piet: {SPANISH} 1-0"]
    games = games_of("".join(f"{stamp}{line}\n" for line in lines))
    assert [(game.valid, game.plies) for game in games] == [(True, 7), (True, 10)]


def test_a_document_that_names_the_opening_above_its_game_has_one_game():
    page = f"<p>{ELEPHANT_TRAP}</p><h2>Alfa - Bravo</h2><p>{ELEPHANT_TRAP} {AFTER_TRAP} 0-1</p>"
    assert [game.plies for game in rokade.read(saved(page, "page.html"))] == [18]


def test_a_side_line_that_is_set_off_after_a_game_is_no_fragment():
    runs = [FRENCH_DRAW, "7.Lg5 Lg4", "8.Pbd2 Pbd7", "9.c3 c6", "10.Dc2 Dc7", "11.Tfe1 Tfe8 ½-½"]
    text = "\n\nRustig.\n\n".join(runs) + "\n\nEen andere stelling:\n\n4.c4 Pf6 5.Pc3 Le7\n"
    assert [game.valid for game in games_of(text)] == [True]
    assert [game.valid for game in games_of(text.replace("Le7", "Le2"))] == [True, False]


def test_prose_is_read_under_tags_that_follow_other_text_in_a_document():
    page = '<p>Mooi.</p><pre>[White "Alfa"]\n\n1. e4 e5 Een rustige zet. 2. Nf3 Nc6 1-0</pre>'
    [game] = rokade.read(saved(page, "page.html"), prose=True)
    assert (game.valid, game.plies) == (True, 4)


@pytest.mark.parametrize("around", ["De partij ({}) was kort.", "; {}"])
def test_tags_begin_a_game_anywhere_in_a_document(around):
    tagged = around.format('[White "Alfa"] [Black "Bravo"] 1. e4 e5 2. Nf3 1-0')
    games = rokade.read(saved(f"<p>{SPANISH} 1-0</p><p>{tagged}</p>", "page.html"))
    assert [game.tags.get("White") for game in games] == [None, "Alfa"]


@pytest.mark.parametrize("lead", ["De hoofdvariant is", "20:04 Piet: ik speel altijd"])
def test_a_long_opening_in_a_sentence_is_no_game_in_silence(lead):
    games = games_of(f"{SCHOLAR} 1-0\n\n{lead} {SPANISH} 6.Te1 b5 7.Lb3 d6 8.c3 0-0.")
    assert len(games) == 1 or "quoted-line" in reasons(games[1])


def test_moves_in_brackets_in_a_later_sentence_are_no_fault_of_a_typed_score():
    [game] = games_of(f"Alfa won snel: {SCHOLAR}\n\nNiemand speelde Siciliaans (1.e4 c5).")
    assert (game.valid, game.plies, game.result) == (True, 7, "1-0")


@pytest.mark.parametrize(
    "quote",
    [
        "1.e4 c6 is een solide opening.",
        "Tegen mij speelde hij ooit 1.c4 e5 2.Pc3.",
        "In round 2 he played 1.c4 e5 2.g3, so I had prepared for that.",
        "This is why I love 1.e4!",
        "Vorig jaar verloor hij na 1.e4 c5 2.\nPf3 Pc6.",
    ],
)
@pytest.mark.parametrize("note", ["", "Bekend. "])
def test_an_opening_between_a_heading_and_its_game_is_no_game(quote, note):
    [game] = games_of(f"Alfa - Bravo\n\n{quote}\n\n{ELEPHANT_TRAP} {note}{AFTER_TRAP} 0-1\n")
    assert (game.tags["White"], game.plies) == ("Alfa", 18)


def test_the_last_row_of_a_list_of_results_names_no_event():
    [game] = games_of(
        "Kok - Vos 1-0\nPeters - Bos ½-½\n\nAlfa (1850) – Bravo (1720)\n\n1.e4 e5 0-1"
    )
    assert (game.tags["White"], game.tags.get("Event", "?")) == ("Alfa", "?")


def test_an_opening_that_a_sentence_under_a_label_quotes_is_no_game_in_silence():
    quote = "Hier kwam na 1.d4 d5 2.c4 e6 3.Pc3 Pf6 een damegambiet op het bord."
    games = games_of(f"{SPANISH} 1-0\n\nBord 2\n\n{quote}\n")
    assert len(games) == 1 or "quoted-line" in reasons(games[1])


@pytest.mark.parametrize(
    "above", ["{a\nb\nc\nd\ne\nf\ng\n\nh}", ";a\n" + "; b\n" * 9, "{a " + "long " * 600 + "}"]
)
def test_comments_above_a_typed_score_are_kept(above):
    [game] = games_of(f"{above}\nKok - Vos\n{SPANISH} 1-0\n")
    assert game.pgn().partition("\n\n")[2].startswith("{a")


def test_a_number_in_brackets_before_the_first_move_is_no_round():
    [game] = games_of("Kok - Vos\n(1) e4 e5 (2) Pf3 Pc6 1-0\n")
    assert game.tags.get("Round", "?") == "?"


@pytest.mark.parametrize(("white", "black"), [("Alfa", "Bravo"), ("A", "B")])
def test_a_line_with_another_opponent_gives_no_result(white, black):
    [game] = games_of(f"Alfa - Kok 0-1\nWit: {white} (1850)\nZwart: {black} (1700)\n{SPANISH}\n")
    assert (game.tags["Black"], game.result) == (black, "*")


def test_a_heading_may_name_the_players_twice():
    [game] = games_of(
        f"Toernooi 2020\nWit  : Alfa, A.\nZwart: Bravo, B.\nAlfa - Bravo\n{SPANISH}\n"
    )
    assert game.tags["Event"] == "Toernooi 2020"


def test_a_long_comment_hides_no_title_above_it():
    [game] = games_of(f"Eerste regel\n\nVos - Kok\n{{{'lang ' * 600}}}\n{SPANISH} 1-0\n")
    assert (game.tags["White"], "{Eerste regel}" in game.pgn()) == ("Vos", True)
