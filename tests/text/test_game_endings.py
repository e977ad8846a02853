"""Where a game in running text ends, and which result is its own."""

import re

import pytest

import rokade
from helpers import codes, games_of, reasons, saved
from scores import AFTER_TRAP, ELEPHANT_TRAP, FRENCH_DRAW, ITALIAN, SPANISH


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


def test_the_last_note_stops_at_another_board():
    [game] = games_of(f"Een verslag. {SPANISH} en wit gaf op. Op bord 2 verloor Piet met 1-0\n")
    assert (game.result, "Piet" in game.pgn()) == ("0-1", False)


def test_a_result_under_the_next_heading_is_not_this_games():
    first, second = games_of(f"{ITALIAN}\n\nKees - Klaas\n0-1\n{FRENCH_DRAW}\n")
    assert (first.valid, first.result, second.plies) == (True, "*", 12)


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


def test_a_list_of_other_results_gives_the_game_above_it_none():
    [game] = games_of(f"{ITALIAN}\n\nOverige uitslagen:\nSmit - Kok\n1-0\nVos - Dekker\n1-0\n")
    assert game.result == "*"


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


def test_a_viewers_game_that_ends_in_a_star_has_the_result_of_its_tag():
    page = f'<script>pgn = `[Result "0-1"]\n\n{ITALIAN} *`</script>'
    [game] = rokade.read(saved(page, "partij.html"))
    assert (game.result, codes(game)) == ("0-1", [])


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
@pytest.mark.parametrize(
    "told", ["Na {} was het uit.", "Wit moest {} toelaten.", "Nu zou {} volgen."]
)
def test_next_moves_between_the_last_one_and_the_result_are_played_or_a_doubt(gap, told):
    [game] = games_of(f"{ELEPHANT_TRAP}{gap}{told.format(AFTER_TRAP)}{gap}0-1")
    assert game.result == "0-1"
    assert game.plies == 18 or (game.plies, reasons(game)) == (10, ["prose", "other-move"])


@pytest.mark.parametrize(
    ("words", "result"),
    [
        ("zw. geeft op", "1-0"),
        ("Z geeft op", "1-0"),
        ("Zwart, die slecht stond, gaf op.", "1-0"),
        ("Black, a piece down, resigned.", "1-0"),
        ("4.b4 w. geeft op", "0-1"),
        ("Mooi gedaan. 4.c3 b5 geeft op", "0-1"),
        ("Een sterke zet van zwart.\nopgegeven", "0-1"),
    ],
)
def test_who_resigns_may_be_shortened_or_stand_apart(words, result):
    [game] = games_of(f"{ITALIAN} {words}")
    assert (game.valid, game.result) == (True, result)


@pytest.mark.parametrize(
    "text",
    [
        "**1.e4 e5 2.Pf3 Pc6** Zo. **3.Lc4 Lc5**\n\nDe laatste zetten waren 4.c3 Pf6 5.d4.",
        f"{ITALIAN} Zwart gaf op na 4.c3 Pf6 5.d4.",
        f"{ITALIAN} Black resigned after 4.c3.",
        f"Een les. {ITALIAN} Na b4 gaf zwart op.",
        f"Een les. {ITALIAN} 4.c3 Pf6 5.d4 exd4 lag voor de hand, maar wit had 4.b4. 1-0",
    ],
)
def test_a_finish_that_is_read_as_a_note_is_a_doubt(text):
    [game] = rokade.read(saved(text, "verslag.md"))
    assert "main-line-in-doubt" in codes(game)


def test_moves_that_end_up_outside_every_game_are_reported():
    fragment = "Klaassen - De Boer\n\nNa 23.Txf7 Kxf7 24.Dh5+ Kg8 25.Dxh7+ was het uit. 1-0"
    [game] = games_of(f"Jansen - Kok\n{SPANISH} 1-0\n\n{fragment}")
    assert (game.result, reasons(game)) == ("1-0", ["prose", "moves-outside"])


@pytest.mark.parametrize(
    "introduction", ["Bij Piet gaf wit snel op:", "In de volgende partij geeft wit snel op."]
)
def test_the_introduction_of_the_next_game_gives_this_one_no_result(introduction):
    first = f"{ITALIAN} en het punt was binnen."
    games = games_of(f"{first}\n\n{introduction}\n\nKlaassen - De Boer\n{FRENCH_DRAW} 0-1")
    assert [game.result for game in games] == ["*", "0-1"]


@pytest.mark.parametrize("later", ["De return eindigde in 0-1.", "Kees speelde remise: ½-½."])
def test_a_result_soon_after_the_last_move_wins_over_a_later_one(later):
    [game] = games_of(f"{ITALIAN} en 1-0. {later}")
    assert game.result == "1-0"


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
@pytest.mark.parametrize(
    ("words", "result"),
    [
        ("Daarmee stond het 1-0.", "*"),
        ("Kok verloor van Bos (0-1).", "*"),
        ("Ook aan bord 2 gaf zwart snel op.", "*"),
        ("In the next game Black resigned after 19 moves.", "*"),
        ("Zwart geeft op de volgende zet mat.", "*"),
        ("White resigned himself to a long defence.", "*"),
        ("Een gelukje voor ons, 1-0.", "*"),
        ("Daarna stortte Jansen in. 0-1.", "0-1"),
        ("Na deze zet van zwart gaf hij op.", "*"),
        ("Tegen het geweld van zwart gaf de witspeler op.", "0-1"),
    ],
)
def test_a_later_sentence_gives_no_wrong_winner(gap, words, result):
    [game] = games_of(f"1.d4 Pf6 Een val. 2.Pd2 e5 3.dxe5 Pg4 4.h3 Pe3{gap}{words}")
    assert (game.valid, game.result) == (True, result)


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n"])
@pytest.mark.parametrize("stars", ["", "**"])
@pytest.mark.parametrize(
    "note",
    [
        "Inmiddels stond het 1-0 voor de thuisploeg.",
        "By now we were 1-0 down.",
        "The match score was now 1-0.",
    ],
)
def test_the_score_of_a_match_ends_no_game(gap, stars, note):
    text = gap.join([f"{stars}{ELEPHANT_TRAP}{stars}", note, f"{AFTER_TRAP} 0-1"])
    [game] = rokade.read(saved(text, "verslag.md"))
    assert (game.plies, game.result) == (18, "0-1")


def test_a_game_goes_on_after_a_key_move_in_bold():
    text = f"{ELEPHANT_TRAP} Nu gaat het mis. {AFTER_TRAP.replace('6.Pxd5', '**6.Pxd5??**')} 0-1"
    [game] = rokade.read(saved(text, "verslag.md"))
    assert (game.plies, game.result, reasons(game)) == (18, "0-1", ["prose"])


def test_a_semicolon_in_a_note_hides_no_castling():
    text = FRENCH_DRAW.replace("6.0-0", "En niet 5...Lg4; dat is zwak. 6.0-0")
    [game] = games_of(f"{text} ½-½")
    assert (game.plies, game.result) == (12, "1/2-1/2")


@pytest.mark.parametrize("result", ["½-½", "(½-½)"])
@pytest.mark.parametrize("heading", ["\n\nStand na ronde 5:", "\nStand:", ""])
def test_standings_below_a_typed_score_are_no_moves(result, heading):
    standings = "1. Jansen 4½\n2. Smit 4\n3. De Boer 3"
    [game] = games_of(f"Vos - Kok\n{FRENCH_DRAW} {result}{heading}\n{standings}\n")
    assert (game.valid, game.plies, game.result) == (True, 12, "1/2-1/2")


@pytest.mark.parametrize(
    ("words", "result"),
    [
        ("Black stared at the board and resigned.", "1-0"),
        ("Met een toren minder op het bord gaf zwart op.", "1-0"),
        ("Piet W. gaf op.", "1-0"),
        ("Zwart gaf op de 6e zet op.", "1-0"),
        ("Nu slaat de bliksem in\nWit geeft op.", "0-1"),
        ("In the next game Black won.", "*"),
        ("In de volgende partij won zwart.", "*"),
        ("Zo kwam het team voor met 1-0.", "*"),
    ],
)
def test_words_after_whites_last_move_name_the_right_winner(words, result):
    [game] = games_of(f"Jan Kok - Piet W.\n{SPANISH} Een zet. 6.Te1 {words}")
    assert (game.plies, game.result) == (11, result)


@pytest.mark.parametrize(
    "sentence",
    [
        "Twaalf leden hebben zich opgegeven voor het kersttoernooi.",
        "Our treasurer has resigned, so we need a volunteer.",
        "Kees had toen al opgegeven.",
        "My opponent resigned ten moves later.",
        "In the other game Black resigned.",
        "Op het bord ernaast gaf zwart op.",
        "Vorig jaar gaf zwart op.",
        "Last year Black won.",
    ],
)
@pytest.mark.parametrize("gap", [" ", "\n\n"])
def test_a_resignation_from_something_else_gives_no_result(gap, sentence):
    [game] = games_of(f"Vos - Kok\n\n{FRENCH_DRAW}{gap}{sentence}\n")
    assert (game.valid, game.plies, game.result) == (True, 12, "*")


@pytest.mark.parametrize("words", ["White resigned:", "Wit gaf op,", "Wit gaf op.", "Opgegeven:"])
def test_moves_straight_after_a_resignation_are_a_note(words):
    [game] = games_of(f"1.d4 Pf6 2.Pd2 e5 3.dxe5 Pg4 4.h3 Pe3 {words} 5.fxe3 Dh4+ 6.g3 Dxg3#")
    assert (game.valid, game.plies, game.result) == (True, 8, "0-1")


@pytest.mark.parametrize("key_moves", [["1.d4"], ["d5"], ["cxd5", "6.Pxd5"], ["8.Dd2", "Kxd8"]])
def test_key_moves_in_bold_do_not_change_a_plain_main_line(key_moves):
    text = f"{ELEPHANT_TRAP}\n\nEen val.\n\n{AFTER_TRAP}\n\nWit geeft op."
    for move in key_moves:
        text = re.sub(rf"(\d\.)?{move}", r"**\g<0>**", text, count=1)
    [game] = rokade.read(saved(text, "verslag.md"))
    assert (game.plies, game.result, reasons(game)) == (18, "0-1", ["prose"])


def test_moves_after_a_score_in_a_sentence_are_played_or_doubted():
    note = "Dave had just lost, so 0-1."
    text = f"**{ELEPHANT_TRAP}** {note} **{AFTER_TRAP}** 10.e3 is hopeless. White resigned."
    [game] = rokade.read(saved(text, "report.md"))
    assert game.plies == 18 or "main-line-in-doubt" in codes(game)


@pytest.mark.parametrize("slip", ["Kx", "xd"])
def test_half_a_capture_before_the_closing_words_is_reported(slip):
    [game] = games_of(f"{ELEPHANT_TRAP} {AFTER_TRAP.replace('Kxd8', slip)} en wit gaf op.")
    assert "unreadable" in codes(game)


@pytest.mark.parametrize("note", ["Dit zag ik vorig jaar al.", "The queen is needed elsewhere."])
def test_a_note_about_another_time_or_place_hides_no_result(note):
    [game] = games_of(f"{SPANISH} Een bekende stelling. 6.Te1\n\n{note}\n\n1-0")
    assert (game.valid, game.plies, game.result) == (True, 11, "1-0")


BEFORE_LEGALS_MATE = "1.e4 e5 2.Nf3 d6 3.Bc4 Bg4 4.Nc3 g6 5.Nxe5"


@pytest.mark.parametrize(
    "words", [" Mate in two follows.", " and mate in 2:", "\nEn nu mat in twee:"]
)
def test_an_announced_mate_ends_no_game(words):
    [game] = games_of(f"{BEFORE_LEGALS_MATE} Bxd1{words} 6.Bxf7+ Ke7 7.Nd5#")
    assert (game.valid, game.plies, game.result) == (True, 13, "1-0")


@pytest.mark.parametrize("lead", ["The game ended", "The game continued"])
@pytest.mark.parametrize("unreal", ["If he had played", "Had he played", "He should have played"])
def test_what_could_have_been_played_does_not_replace_the_finish(lead, unreal):
    finish = f"{lead} 5...Bxd1 6.Bxf7+ Ke7 7.Nd5# 1-0."
    [game] = games_of(f"{BEFORE_LEGALS_MATE}\n{finish} {unreal} 5...dxe5 I intended 6.Qxg4.")
    assert (game.valid, game.plies, game.result) == (True, 13, "1-0")


def test_a_mate_that_is_only_threatened_ends_no_game():
    text = (
        "Alfa - Bravo\n1.e4 e5 2.Lc4 Pc6\nWit dreigde met 3.Dh5 mat. 3...g6 4.Df3 Pf6 5.Pe2 Lg7 0-1"
    )
    [game] = games_of(text)
    assert (game.plies, game.result, "no-mate" in reasons(game)) == (10, "0-1", False)


@pytest.mark.parametrize(
    "ending",
    [
        "Here I played 3.Qh5 and the game ended 3...Nf6 4.Qxf7# 1-0. If he had played 3...g6 I intended 4.Qf3 Nf6 5.Ne2.",
        "3.Qh5\nThe finish was 3...Nf6 4.Qxf7#. Had Black played 3...g6 4.Qf3 Nf6 it would have lasted longer.",
        "3.Qh5\nThe finish was 3...Nf6 4.Qxf7#. Had Smith played 3...g6 4.Qf3 Nf6 it would have lasted longer.",
    ],
)  # fmt: skip
def test_what_might_have_been_played_does_not_replace_a_mate(ending):
    [game] = games_of(f"Alfa - Bravo\n1.e4 e5 2.Bc4 Nc6\n{ending}")
    assert (game.san[-1], game.result) == ("Qxf7#", "1-0")


@pytest.mark.parametrize(
    "afterthought", ["Hij had 6.e3 c6 moeten spelen.", "Ik wilde 6.e3 c6 doen."]
)
def test_an_afterthought_replaces_no_finish_in_silence(afterthought):
    story = f"Het begon met {ELEPHANT_TRAP}. Na {AFTER_TRAP} was het uit (0-1). {afterthought}"
    [game] = games_of(f"Alfa - Bravo\n{story}")
    assert game.plies == 18 or "main-line-in-doubt" in codes(game)


@pytest.mark.parametrize(
    "note",
    [
        "6.Te1 verliest door 6...b5. 0-1",
        "6.Te1 b5 had niet geholpen, dus wit gaf op.",
        "Met 6.Te1 was het remise geweest, maar wit gaf op.",
    ],
)
def test_analysis_before_the_result_is_not_played_in_silence(note):
    [game] = games_of(f"{SPANISH.replace(' 4.', ' Bekend. 4.')} {note}")
    assert game.plies == 10 or "main-line-in-doubt" in codes(game)


def test_the_score_of_a_match_that_opens_a_paragraph_is_no_result():
    [game] = games_of(f"{ELEPHANT_TRAP} Een val. {AFTER_TRAP}\n\n1-0 voor ons dus.")
    assert (game.plies, game.result) == (18, "*")


def test_a_move_that_had_just_been_played_is_played():
    [game] = games_of(
        "1.e4 e5 2.Nf3 Nc6 3.Bb5 a6\nWhite had just played 4.Ba4 when Black resigned."
    )
    assert game.plies == 7


def test_a_mate_after_a_fault_still_ends_its_game():
    text = (
        "1.e4 e5 2.Lc4 Pc6 3.Dh6 Pf6 4.Dxf7 mat.\n\nEen andere stelling:\n\n5.Tg1 Tg8 6.Th1 Th8 1-0"
    )
    assert len(games_of(f"Alfa - Bravo\n{text}")) == 2


def test_a_fragment_that_ends_in_mate_is_given_no_resignation():
    [game] = games_of("Een stelling:\n\n20.Tg1 Kh8 21.Tg8 mat\n")
    assert "21.Tg8 mat}" in game.pgn()


@pytest.mark.parametrize(
    "sentence",
    [
        "Black played on for a while but soon resigned.",
        "Kok speelde nog even door, maar gaf toen op.",
        "Wit dwong zwart later tot opgave.",
        "Later verloor zwart een toren. Hij gaf meteen op.",
        "White was winning, so his opponent resigned.",
        "and my opponent, playing Black, resigned.",
        "Na deze zet van Vos gaf ik op.",
        "Tot vreugde van Vos gaf hij op.",
        "Tegen wit gaf hij hier op.",
        "Tegen wit gaf Piet op.",
        "Hij gaf tegen wit op.",
        "Na deze zet van teamgenoot Vos gaf Piet op.",
    ],
)
def test_a_resignation_beside_a_named_side_is_not_charged_to_the_player_to_move(sentence):
    [game] = games_of(f"Vos - Kok\n\n{FRENCH_DRAW}\n\n{sentence}\n")
    assert game.result in ("1-0", "*")


@pytest.mark.parametrize(
    "sentence",
    ["Tegen Van Dam gaf Van Dijk op.", "Van Dijk gaf tegen wit op.", "Opgave van zwart."],
)
def test_a_player_after_a_preposition_is_not_taken_for_the_one_who_resigns(sentence):
    [game] = games_of(f"Van Dam - Van Dijk\n\n{FRENCH_DRAW}\n\n{sentence}\n")
    assert game.result == "1-0"


def test_a_result_in_its_own_paragraph_may_say_how_it_came():
    [game] = games_of(f"{ELEPHANT_TRAP} Een val. {AFTER_TRAP}\n\n0-1 op tijd\n")
    assert game.result == "0-1"


@pytest.mark.parametrize(
    ("players", "words", "result"),
    [
        ("Vos - Kok", "Hier gaf Kok op.", "1-0"),
        ("Vos - Kok", "en gaf met zwart op.", "1-0"),
        ("Vos - Kok", "Tot vreugde van\nwit gaf zwart op.", "1-0"),
        ("Vos - Kok", "Due to Zugzwang Black resigned.", "1-0"),
        ("Vos - Kok", "and Black soon resigned.", "1-0"),
        ("Vos - Kok", "and Black resigned a few moves later.", "1-0"),
        ("Vos - Dijk, J. van", "Van Dijk gaf op.", "1-0"),
        ("Vos - Van Dijk", "Hier gaf van Dijk op.", "1-0"),
        ("Van Dam - Van Dijk", "Van Dijk zag dat en gaf op.", "1-0"),
        ("Vos - McDonald", "Hier gaf McDonald op.", "1-0"),
        ("Vos - Kok", "7.Lg5 Lg4 en zwart gaf op met nog twee minuten op de klok.", "1-0"),
        ("Vos - De Wit", "Wit wint.", "1-0"),
        ("Vos - Kok", "7.Lg5 Lg4 Hij gaf op. Wit wint.", "1-0"),
        ("Vos - Kok", "I won a piece later and he resigned.", "*"),
        ("Vos - Kok", "Hij gaf uiteindelijk op.", "*"),
        ("Vos - Kok", "Ik gaf mijn winstpogingen op.", "*"),
        ("Vos - Kok", "I resigned myself to a draw.", "*"),
        ("Vos - Kok", "With a resigned look he offered a draw.", "*"),
        ("Vos - Kok", "Elsewhere Bos lost. 0-1", "*"),
        ("Vos - Kok", "Het eerste punt voor ons team was binnen. 0-1", "*"),
        ("Vos - Kok", "Wit wint de dame en zwart baalde en gaf op.", "1-0"),
        ("Vos - Kok", "Vos found the check and Kok sighed and resigned.", "1-0"),
        ("Vos - Kok", "Wit stond verloren maar zwart blunderde en gaf op.", "1-0"),
        ("Vos - Kok", "Vos won de dame en de ander schrok en gaf op.", "*"),
        ("Vos - Kok", "Vos geeft op dinsdag training.", "*"),
        ("Vos - Kok", "Vos resigned as treasurer.", "*"),
        ("Vos - Kok", "Vos gaf het noteren hier op.", "*"),
        ("Kok (zwart) - Vos (wit) 0-1", "", "*"),
        ("Vos - Kok", "Kok gaf het meteen op.", "1-0"),
        ("Vos - Kok", "Joe resigned, so we needed a win here.", "*"),
        ("Vos - Kok", "Intussen gaf Kees op.", "*"),
        ("Vos - Kok", "White tried for an hour and gave up. Draw.", "*"),
        ("Vos - Kok", "Wit gaf het op en berustte in remise.", "*"),
        ("Vos - Kok", "Vos, resigned to a draw, repeated moves.", "*"),
        ("Vos - Kok", "The second player resigned.", "*"),
        ("Vos - Kok", "Ik zag dat ik een stuk verloor en gaf op.", "*"),
        ("Vos - Kok", "Here a grandmaster resigns.", "*"),
        ("Vos - Kok", "I thought White resigned, but he played on.", "*"),
        ("Vos - Kok", "Menigeen had hier opgegeven.", "*"),
        ("Smith - White", "White resigned.", "*"),
        ("Vos - Kok", "Vos hield het voor gezien en bood remise aan.", "*"),
        ("Vos - Kok", "Zwart wint een stuk. Daarmee stond het 1-0", "*"),
        ("Vos - De Wit", "De Wit gaf op.", "1-0"),
        ("Vos - Kok", "Hier gaf hij tegen clubgenoot Vos op.", "*"),
        ("Vos - Kok", "Kok gaf tegen clubgenoot Vos op.", "*"),
        ("Özdemir - Kok", "Piet gaf tegen Özdemir op.", "*"),
        ("Vos - Kok", "White then resigned himself to a draw.", "*"),
        ("Vos - Kok", "Een fout, en ik won. Vorige week speelde ik met zwart.", "*"),
        ("Vos - Kok", "Hier gaf hij tegen wit op.", "*"),
        ("Van Dijk - Kok", "en de tegenstander van Van Dijk gaf op.", "*"),
        ("Vos - Kok", "The opponent of Vos resigned.", "*"),
        ("Vos - Kok", "Vos gaf op fraaie wijze les in aanvallen.", "*"),
        ("Vos - Kok", "Adjourned. Meanwhile Brown resigned.", "*"),
        ("Vos - Kok", "Afgebroken. Hier gaf Piet op.", "*"),
    ],
)
def test_the_loser_is_the_one_whom_the_words_prove(players, words, result):
    """White is to move, and so would lose by a guess."""
    [game] = games_of(f"{players}\n\n{FRENCH_DRAW}\n\n{words}\n")
    assert (game.valid, game.result) == (True, result)


@pytest.mark.parametrize(("words", "result"), [("Kok", "1-0"), ("hij tegen wit", "*")])
def test_closing_words_under_tags_know_the_players(words, result):
    [game] = games_of(f'[White "Vos"]\n[Black "Kok"]\n\n{FRENCH_DRAW} Hier gaf {words} op.\n')
    assert game.result == result
    assert result != "*" or words in game.pgn()


@pytest.mark.parametrize("name", ["page.md", "page.txt"])
def test_the_line_under_the_last_game_is_kept(name):
    [game] = rokade.read(saved(f"## Vos - Kok\n\n{FRENCH_DRAW} 1-0\nFoto: Henk Bos\n", name))
    assert "{Foto: Henk Bos}" in game.pgn()


def test_one_of_two_finishes_under_each_other_is_a_doubt():
    moves = "1.e4 c6 2.d4 d5 3.Pc3 dxe4 4.Pxe4 Pf6 5.Dd3 e5 6.dxe5 Da5+ 7.Ld2 Dxe5 8.0-0-0 Pxe4"
    finishes = "Mat is niet te voorkomen:\n\n10...Kc7 11.Ld8#\n10...Ke8 11.Td8#"
    [game] = games_of(f"{moves} 9.Dd8+ Kxd8 10.Lg5+\n\n{finishes}\n\n1-0\n")
    assert "main-line-in-doubt" in codes(game)


@pytest.mark.parametrize("name", ["Jan", "Ben"])
def test_a_short_name_before_a_resignation_is_no_miswritten_move(name):
    [game] = games_of(f"Piet - {name}\n{FRENCH_DRAW} 7.Lg5\n{name} gaf op.")
    assert (game.valid, game.result) == (True, "1-0")


@pytest.mark.parametrize("gap", [" ", "\n"])
@pytest.mark.parametrize("sign", ["!", "!?", "."])
def test_the_sign_of_a_suggested_move_may_end_its_sentence(gap, sign):
    note, rest = f"Beter is 3...d6{sign}", "4.De2 Pf6?? 5.Pc6+ en wit wint de dame. 1-0"
    [game] = games_of(f"1.e4 e5 2.Pf3 Pf6 3.Pxe5 Pxe4?{gap}{note}{gap}{rest}")
    assert game.plies == 9 or "main-line-in-doubt" in codes(game)
