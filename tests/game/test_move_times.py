import pytest

import rokade
from helpers import saved

MOVES = ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6"]


def column(name, tags, comments):
    head = "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items())
    moves = " ".join(
        f"{move} {{{comment}}}" for move, comment in zip(MOVES, comments, strict=False)
    )
    return (
        rokade.batches(saved(f"{head}\n{moves} *"), "moves", columns=[name])
        .read_all()[name]
        .to_pylist()
    )


@pytest.mark.parametrize(
    ("tags", "clocks", "seconds"),
    [
        ({"TimeControl": "180"}, ["3:00", "2:58"], [180, 178]),
        ({"TimeControl": "5400+30"}, ["1:30", "1:28"], [5400, 5280]),
        ({"TimeControl": "5400+30"}, ["1:30:00", "5:30"], [5400, 330]),
        ({}, ["1:30", "1:28"], [None, None]),
        ({}, ["15:00", "9:10"], [900, 550]),
        ({"TimeControl": "1/86400", "Site": "Chess.com"}, ["0:03:12.4"], [None]),
    ],
)
def test_clocks(tags, clocks, seconds):
    found = column("clock_ms", tags, [f"[%clk {clock}]" for clock in clocks])
    assert found == [time and 1000 * time for time in seconds]
    assert [move.clock_ms for move in next(rokade.read("games.pgn")).moves] == found


@pytest.mark.parametrize(
    ("control", "clocks", "seconds"),
    [
        ("3 days per move", ["71:00:00", "70:00:00", "71:59:00"], [3600, 7200, 60]),
        ("2/600", ["0:09:00", "0:09:00", "0:18:00", "0:17:00", "0:17:00"], [60, 60, 60, 120, 60]),
        # This clock has not added the second period yet, or the move took very long.
        ("1/7200:900", ["1:59:00", "2:14:00", "1:58:00"], [None, 60, 60]),
    ],
)
def test_move_times(control, clocks, seconds):
    found = column(
        "move_time_ms", {"TimeControl": control}, [f"[%clk {clock}]" for clock in clocks]
    )
    assert found == [time and 1000 * time for time in seconds]


def test_what_servers_and_engines_write():
    comments = [
        "[%timestamp 7]",
        "+0.57 17/28 583 363004",
        "[%timestamp 2024-01-01]",
        "+0.57 17/28",
    ]
    assert column("move_time_ms", {}, comments) == [700, 583, None, None]
    assert column("eval_cp", {}, comments) == [None, -57, None, None]


def test_days_per_move_are_correspondence():
    assert (
        len(
            [
                *rokade.read(
                    saved('[TimeControl "3 days per move"]\n1. e4 *'), speed="correspondence"
                )
            ]
        )
        == 1
    )


@pytest.mark.parametrize(
    ("tags", "comment", "reason"),
    [
        ('[Termination "Normal"]', "", "agreement"),
        ('[ICCResult "Game drawn by mutual agreement"]', "", "agreement"),
        ('[ICCResult "Game drawn by repetition"]', "", None),
        ('[ICCResult "Black ran out of time and White has no material to mate"]', "", "timeout"),
        ('[Termination "Abandoned"]', "", None),
        ('[Event "?"]', "{Draw by adjudication}", "adjudication"),
        ('[Event "?"]', "{eeuwig schaak}", None),
        ('[Event "?"]', "{Short of time, White offered a draw.}", "agreement"),
    ],
)
def test_a_draw_is_agreed_only_if_nothing_says_otherwise(tags, comment, reason):
    assert rokade.parse(f"{tags}\n\n1. e4 e5 {comment} 1/2-1/2").draw_reason == reason
