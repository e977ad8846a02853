"""Filters that decide before the moves are read must keep the games that reading them would."""

import io

import pyarrow.parquet as pq
import pytest
from hypothesis import given, strategies as st

import rokade
from helpers import saved
from rokade.formats.tables import rows
from rokade.selection.players import is_asked_for, player_condition
from rokade.selection.selection import Selection

NAMES = st.lists(
    st.sampled_from(["van", "Berg", "J", "Jan", "D'Or", "Bérg", "a-b", ",", ".", " ", " ", "\t"]),
    max_size=6,
).map("".join)


@given(asked=NAMES, name=NAMES)
def test_the_quick_refusal_of_a_name_is_never_wrong(asked, name):
    assert player_condition([], [asked]).passes(name) == is_asked_for(asked, name)


@given(asked=NAMES.filter(str.strip), names=st.lists(NAMES, min_size=1, max_size=6))
def test_a_filter_keeps_the_values_that_its_condition_passes(asked, names):
    """Most are judged by their letters alone, or by an answer that was kept."""
    names = [name.replace("\t", " ") for name in [*names, asked, asked * 20, *names]]
    text = "".join(f'[White "{name}"]\n[Club "{name}"]\n\n1. e4 *\n\n' for name in names)
    for wanted in [
        {"white": asked},
        *({"tag": {f"club{sign}": asked}} for sign in ("", "~", "!~")),
    ]:
        (condition,) = Selection(**wanted).tag_conditions()
        kept = [game.game for game in rokade.read(io.StringIO(text), **wanted)]
        assert kept == [number for number, name in enumerate(names, 1) if condition.passes(name)]


@pytest.fixture
def tables():
    games = [
        f'[White "Speler {number}"]\n[Black "{black}"]\n'
        f'[WhiteElo "{1000 + number}"]\n[BlackElo "{1001 + number}"]\n\n1. e4 *\n'
        for number in range(3000)
        for black in ["?" if number == 7 else f"Gast {number % 3}"]
    ]
    rokade.export(saved("\n".join(games)), "whole.parquet")
    pq.write_table(pq.read_table("whole.parquet"), "groups.parquet", row_group_size=1300)


@pytest.mark.parametrize(
    "selection",
    [
        {"player": "Niemand"},
        {"white": ["Speler 0", "Speler 1023", "Speler 1024", "Speler 2999"]},
        {"player": "Speler 2000", "limit": 1},
        {"tag": {"Black!": "Gast 1"}, "shard": (1, 3)},
        {"black": "Gast 1"},
        {"min_elo": 2500, "max_elo": 2600, "sample": 0.5},
    ],
)
def test_a_table_gives_the_games_and_numbers_of_its_source(tables, selection):
    def kept(path):
        summary = rokade.export(path, "out.parquet", **selection)
        numbers = [game.game for game in rokade.read(path, **selection)]
        return numbers, summary.games, summary.filtered

    source = pq.read_table("whole.parquet")["source"][0].as_py()
    assert kept("whole.parquet") == kept("groups.parquet") == kept(source)


@pytest.mark.parametrize(
    ("test", "kept"),
    [("Black=?", [1, 2]), ("Black!=?", [3]), ("Round~?", [1, 2]), ("Date=????.??.??", [1, 2])],
)
def test_an_unknown_tag_is_found_in_a_file_and_in_its_table(test, kept):
    unknown = '[Black "?"]\n[Round "?"]\n[Date "????.??.??"]\n'
    known = '[Black "Bravo"]\n[Round "3"]\n[Date "2024.03.23"]\n'
    name = saved("".join(f'[White "Alfa"]\n{tags}\n1. e4 *\n\n' for tags in (unknown, "", known)))
    rokade.export(name, "games.parquet")
    for path in (name, "games.parquet"):
        assert [game.game for game in rokade.read(path, tag=[test])] == kept


def test_unwanted_rows_are_not_laid_out(tables, monkeypatch):
    sizes = []
    lay_out = rows.lay_out
    monkeypatch.setattr(rows, "lay_out", lambda *all: sizes.append(len(all[1])) or lay_out(*all))
    assert [game.game for game in rokade.read("groups.parquet", white="Speler 2000")] == [2001]
    assert sizes == [1]
