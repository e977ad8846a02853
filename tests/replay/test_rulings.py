import re
from pathlib import Path

import pytest

import rokade
from helpers import codes, saved

BARE = '[FEN "7k/8/8/8/8/8/P7/K7 w - - 0 60"]'
ROOKS = '[FEN "r6k/8/8/8/8/8/8/1R2K3 w - - 0 60"]'
SHUFFLE = "Pf3 Pf6 Pg1 Pg8 Pf3 Pf6 Pg1"


def said(termination):
    return f'[Termination "{termination}"]'


@pytest.mark.parametrize(
    ("text", "reasons", "draw_reason"),
    [
        (f"{BARE} a3 0-1", ["by-resignation"], None),
        (f"{BARE}{said('timelord won by resignation')} a3 0-1", ["by-resignation"], None),
        (f"{BARE}{said('Tijdsoverschrijding')} a3 0-1", ["win-without-material"], None),
        (f"{BARE} a3 {{[%clk 0:00:00]}} Kg8 {{[%clk 0:01:00]}} 0-1", ["win-without-material"], None),
        (f"{BARE} a3 {{Black wins on time.}} 0-1", ["win-without-material"], None),
        (f"{BARE} a3 Kg8 wit verliest op tijd", ["win-without-material"], None),
        (f"{BARE} a3 1-0", [], None),
        (f"{BARE}{said('Time forfeit')} a3 Kg8 1/2-1/2", [], "timeout_vs_insufficient_material"),
        (f"{ROOKS}{said('time forfeit')} Kf2 1/2-1/2", ["draw-with-material"], "timeout"),
        (f"{ROOKS} Kf2 {{[%clk 0:00:00]}} Kg8 1/2-1/2", ["draw-with-material"], "timeout"),
        (f"{ROOKS}{said('Normal')} Kf2 {{[%clk 0:00:00]}} 1/2-1/2", [], "agreement"),
        (f"{ROOKS}{said('adjudication')} Kf2 1/2-1/2", [], "adjudication"),
        (f"{ROOKS}{said('Game drawn by 50-move rule')} Kf2 1/2-1/2", ["no-fifty-moves"], None),
        (f"{ROOKS.replace('0 60', '98 60')} Kf2 remise door de vijftigzettenregel", [], "fifty_moves"),
        (f"{SHUFFLE} remise door zetherhaling", [], "threefold_repetition"),
        (f"{SHUFFLE} Pg8 draw by the fifty-move rule", ["no-fifty-moves"], "threefold_repetition"),
        (f"{said('3-fold repetition')} e4 1/2-1/2", ["no-repetition"], None),
        (f"{ROOKS.replace('0 60', '149 160')} Kf2 1-0", ["other-ending"], None),
    ],
)  # fmt: skip
def test_rulings(text, reasons, draw_reason):
    game = rokade.parse(text)
    assert ([fault.reason for fault in game.diagnostics], game.draw_reason) == (
        reasons,
        draw_reason,
    )


def test_the_mate_in_the_message_can_be_played():
    [fault] = rokade.parse(f"{ROOKS}{said('vlag')} 60. Kf2 1/2-1/2", messages="nl").diagnostics
    mate = re.search(r"mogelijk: (.*) \(FIDE", fault.message)[1]
    game = rokade.parse(f"{ROOKS} 60. Kf2 {mate}")
    assert (game.ending, game.result, game.diagnostics) == ("checkmate", "1-0", [])


def test_play_goes_on_after_the_position_has_died():
    game = rokade.parse(
        '[FEN "4k3/8/6p1/p1p1p3/P1P1P1P1/8/8/4K3 w - - 0 40"] Kf2 g5 Kf3 Ke7 1/2-1/2'
    )
    assert [(fault.code, fault.ply) for fault in game.diagnostics] == [("play-after-draw", 3)]
    assert game.board().ending == game.ending == "dead_position"


def test_a_thorough_search_proves_more():
    text = '[FEN "8/8/8/2k5/8/1p6/pP3B2/K7 b - - 0 1"] 1-0'
    assert codes(rokade.parse(text)) == []
    assert codes(rokade.parse(text, thorough=True)) == ["win-without-material"]


@pytest.mark.parametrize("end", ["3. Ke4 Kd5 1-0", "3. Kd4 0-1", "3. Ke4 Ke5 1/2-1/2"])
def test_kings_in_the_centre(end):
    [repair] = rokade.repair(saved(f'[Event "a"]\n\n1. d3 d6 2. h3 h6 {end}\n'), "out.pgn")
    [game] = rokade.read("out.pgn")
    assert (repair.diagnostic.reason, game.valid, game.plies) == ("kings-in-centre", True, 4)
    assert "removed K" in Path("out.pgn").read_text()


@pytest.mark.parametrize("end", ["3. Kd4 1-0", "3. Ke4 a6 1-0"])
def test_other_king_moves_are_no_signal(end):
    assert rokade.parse(f"1. d3 d6 2. h3 h6 {end}").diagnostics[0].reason == "cannot-reach"


def test_show_says_what_can_be_claimed(run):
    lines = run("show", saved(SHUFFLE)).stdout.splitlines()
    assert lines[-5:-2] == [
        "Occurred: 2 times (after 2. Pg1, after 4. Pg1)",
        "Towards fifty moves: 7 of 100 half-moves",
        "Draw claims: threefold repetition with Pg8",
    ]
    lines = run(
        "show", "--fen", "7k/8/8/8/8/8/P7/K7 w - - 100 90", "--messages", "nl"
    ).stdout.splitlines()
    assert lines[-3:] == [
        "Remiseclaims: de vijftigzettenregel nu",
        "Wit kan nog mat geven",
        "Zwart kan geen mat meer geven",
    ]
    assert run("show", "--fen", "8/8 w").exit_code == run("show").exit_code == 2
