"""A faulty game is written so that any reader opens it, and Rokade finds the fault again."""

import io
from pathlib import Path

import chess.pgn
import pytest

import rokade
from helpers import movetext, saved, translated
from rokade.diagnostics.messages import Messages
from rokade.game.document import replaced
from rokade_cli.web.offers import offers_for
from rokade_cli.web.readings import read_text

SLIP = "Alfa - Bravo\n1. e4 e5 2. Pf3 Pc6 3. Lb6 a6 4. La4 Pf6 1-0\n"
MENDED = ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6"]


def first_error(game):
    error = next(fault for fault in game.diagnostics if fault.severity == "error")
    return error.code, error.reason, error.ply, error.message


def repaired(text, **options):
    rokade.repair(saved(text), "fixed.pgn", **options)
    return Path("fixed.pgn").read_text()


@pytest.mark.parametrize("to", ["en", "nl", "de", "figurine"])
@pytest.mark.parametrize(
    "text",
    [
        SLIP,
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 d6 4. d4 Nxd4 *",
        "1. e4 d5 2. Pf3 Pf6 3. e4 x f5 *",
        "1. d4 d5 2. Nf3 Nf6 3. Nd2 *",
        "1. e2 - e4 e6 - e5 *",
        "1. e4 e5 2. N f4 N c6 *",
        "1. 5254 5755 2. 7152 2836 3. 6125 1716 *",
        "1. P-K4 P-K4 2. N-KB3 N-QB3 3. B-N6 P-QR3 *",
        "1. e4 e5 2. Pf3 (2. Lc5 Pc6) Pc6 *",
        "1 e4 e5    3 Lb6 a6\n2 Pf3 Pc6   4 La4 Pf6\n",
    ],
)
def test_the_fault_is_named_as_before(text, to):
    once = translated(text, to=to)
    assert first_error(rokade.parse(once)) == first_error(rokade.parse(text))
    assert translated(once, to=to) == once


def test_the_sentences_after_a_fault_are_kept():
    text = (
        "Wit opende zoals altijd.\n\n1.e4 e5 2.Pf3 Pc6 3.Lb6 a6\n\nHierna zag men dat de loper week, "
        "al is 4.Lxc6 ook goed.\n\n4.La4 Pf6 5.0-0 Le7\n\nEn tot slot gingen beide spelers naar huis."
    )
    assert not rokade.parse(text).valid
    assert all(
        words in movetext(text)
        for words in ("3. Lb6", "de loper week", "4.Lxc6", "La4", "tot slot")
    )


@pytest.mark.parametrize(("to", "letters"), [("en", "3. Bb5"), ("nl", "3. Lb5")])
def test_repair_takes_the_moves_out_in_the_letters_of_the_file(to, letters):
    text = repaired(translated(SLIP, to=to))
    assert f"{letters} {{repaired: was Lb6}}" in text and "unplayed" not in text
    assert rokade.parse(text).san == MENDED


def test_repair_finds_a_slip_before_the_comment():
    text = "1. e4 e5 2. Ph3 Pc6 3. Lb5 a6 4. Lxc6 dxc6 5. Pxe5 Dd4 6. Pf3 Dxe4+ *"
    assert rokade.parse(repaired(translated(text))).san[2] == "Nf3"


def test_a_game_that_has_been_through_another_program_is_still_repaired():
    text = str(chess.pgn.read_game(io.StringIO(translated(SLIP))))
    assert rokade.parse(repaired(text.replace("Nc6 {", "Nc6 { joined"))).san == MENDED


def test_moves_that_were_mended_in_the_comment_count_once_they_are_out():
    text = translated(SLIP).replace("Lb6", "Lb5")
    assert first_error(rokade.parse(text))[:3] == ("unplayed", "set-aside", 5)
    assert rokade.parse(repaired(text)).san == MENDED


def test_null_moves_are_let_back_in_on_request():
    text = translated("1. e4 -- 2. d4 *")
    assert rokade.parse(repaired(text, allow_null_moves=True), allow_null_moves=True).plies == 3


@pytest.mark.parametrize(
    "text", ['[FEN "8/8 w"]\n\n1. e4 e5 *', "23. Pf3 Pc6 24. Lb5 a6 25. La4 Pf6 1-0"]
)
def test_moves_without_a_start_are_never_played_from_the_usual_one(text):
    once = translated(text)
    assert repaired(once) == once and rokade.parse(once).final_fen is None


def test_a_table_without_the_text_says_that_the_rest_is_missing():
    rokade.export(saved(SLIP), "a.parquet", columns=["default", "-pgn"])
    [game] = rokade.read("a.parquet")
    assert first_error(game)[:3] == ("unplayed", "not-kept", 5)


def test_the_page_offers_the_same_repair():
    text = translated(SLIP)
    offer = next(offers_for(text, read_text(text)[0], Messages()))
    assert rokade.parse(replaced(text.encode(), offer.changes).decode()).san == MENDED


@pytest.mark.parametrize(("word", "kept"), [("mat", "mate"), ("opgegeven", "resigns")])
def test_the_closing_word_keeps_its_meaning(word, kept):
    once = translated(f"1. e4 e5 2. Lc4 Pc6 3. Dh6 Pf6 4. Dxf7 {word}", width=0)
    assert f"4. Dxf7 {kept}}}" in once
    game = rokade.parse(repaired(once))
    assert (game.san[-1], game.result, game.diagnostics) == ("Qxf7#", "1-0", [])


@pytest.mark.parametrize(
    "text",
    [
        "1. e4 c5 2. c3 Nf6 3. e5 Nd5 4. d4 5. cxd4 d6 6. Nf3 Nc6 7. Bc4 e6 *",
        "1. e4 d5 2. exd5 Qxd5 3. Qf3 Qf3 Qe6+ 4. Be2 Nf6 *",
    ],
)
def test_the_move_numbers_still_show_where_a_move_is_lost_or_doubled(text):
    early, late = (rokade.parse(repaired(pgn)) for pgn in (text, translated(text)))
    assert late.valid and late.uci == early.uci


def test_a_faulty_game_without_numbers_gets_them():
    assert movetext("e4 e5 Nf3 Nc6 Bb6").startswith("1. e4 e5 2. Nf3 Nc6 {")


def test_numeric_notation_is_repaired_after_it_was_translated():
    text = "1. 5254 5755 2. 7163 2836 3. 6124 1716 4. 2514 7866 5. 5171 6857 6. 6151 2725 1-0"
    assert rokade.parse(repaired(translated(text))).san == [*MENDED, "O-O", "Be7", "Re1", "b5"]


def test_a_new_fault_before_the_comment_takes_it_in():
    text = translated("1. e4 e5 2. Nf3 Nc6 3. Bb6 a6 4. Ba4 *").replace("Nf3", "Nf4")
    assert movetext(text) == '1. e4 e5 {[%unplayed "illegal",en] 2. Nf4 Nc6 3. Bb6 a6 4. Ba4} *'


def test_the_unplayed_moves_have_no_say_in_the_language():
    text = "1. e4 e5 2. Ke2 Qe7 3. Ke3 Kd8 4. Nf5 *"
    assert first_error(rokade.parse(translated(text, to="fr"))) == first_error(rokade.parse(text))


@pytest.mark.parametrize(
    "text",
    [
        "1. P-K4 PxP",
        "1. P-K4 P-K4 2. QN-KB3",
        "1. P4R PxP",
        "1. P4R P4D 2. RxP PxT",
        "1. P4R C3AR 2. P4TD C4D 3. D3A C5A 4. DxP",  # a Dutch DxP would take the knight
        "1. e4 - d5 2. ed5-D x d4",
        "1. e4 - d5 2. ed5-Dh4 +",
        "1. P e4- e2",
    ],
)
def test_a_fault_is_the_same_after_translation_in_each_notation(text):
    early, late = (rokade.parse(pgn) for pgn in (text, translated(text)))
    assert first_error(late) == first_error(early)
    assert early.diagnostics[0].code == "illegal-move"


@pytest.mark.parametrize(
    "text",
    [
        "1. P-K4 P-K4 P-K4 2. N-KB3 N-QB3 *",
        "1. P-Q4 P-K3 2. P-QB4 P-QB4 3. P-Q5 PxP PxP 4. PxP P-Q3 5. N-QB3 *",
        "1. P-Q4 P-Q4 2. P-QB4 P-QB4 P-QB3 3. N-QB3 N-B3 4. N-B3 P-K3 5. P-K3 N(1)-Q2 *",
        "1. P4R P4R 2. C3AR C3AD 3. A6C P3TD 4. AxC PDxA *",
        "1. e2e4 e7e5 e7e5 2. g1f3 b8c6 *",
        "1. e2-e4 e7-e5 2. Pg1-f3 Pg1-f3 Pb8-c6 *",
        "1. 5254 5755 2. 7164 2836 3. 6125 1716 *",
        "1. 4244 2. 3234 7776 3. 7163 6877 4. 2133 4745 5. 3445 6645 *",
    ],
)
def test_each_notation_is_repaired_as_it_was_before_translation(text):
    text = f'[Event "a"]\n\n{text}'
    early, late = (rokade.parse(repaired(pgn)) for pgn in (text, translated(text)))
    assert late.valid and late.uci == early.uci


def test_moves_after_a_mate_get_no_closing_word():
    text = '[Event "a"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7 mate 5. Ke2 1-0'
    assert movetext(text).endswith("Ke2} 1-0")
