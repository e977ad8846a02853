import pytest

import rokade
from helpers import games_of, saved
from rokade.pgn.tag_text import tag_section_end

ODD_TAGS = ['[Site "a"b"]', "[Site “Delft”]", '[Time Control "5"]', '[Site "Delft', "[site Delft]"]


@pytest.mark.parametrize("odd", [*ODD_TAGS, '[Jäger "y"]\n[White "A"]'])
@pytest.mark.parametrize("moves", ["\n\n1. e4 *", "\r\n[e4 e5] 1. d4 *"])
def test_the_section_holds_every_form_of_tag(odd, moves):
    section = f'[Event "x"]\n{odd}'
    assert tag_section_end(section + moves) == len(section)
    assert tag_section_end((section + moves).encode()) == len(section.encode())


def test_an_edited_game_keeps_the_moves_on_the_line_of_its_tags():
    (game,) = games_of('[Variant "Shogi"] 1. e4 {[%clk 0:01:00]} e5 *')
    game.tags["White"] = "A"
    assert "1. e4 {[%clk 0:01:00]} e5" in game.pgn()


@pytest.mark.parametrize("odd", [*ODD_TAGS, '[Jäger "y"]'])
def test_a_column_wins_over_a_tag_below_an_odd_one(odd):
    cell = f'[White-Club "x"]\n{odd}\n[White "Old"]\n\n1. e4 *'.replace('"', '""')
    (game,) = rokade.read(saved(f'White,pgn\nNew,"{cell}"\n', "a.csv"))
    assert game.tags["White"] == "New"


def test_a_cell_that_begins_with_a_remark_stays_valid():
    (game,) = rokade.read(saved("White,pgn\nNew,[Diagram 1] 1. d4 *\n", "a.csv"))
    assert (game.valid, game.tags["White"], game.san) == (True, "New", ["d4"])
