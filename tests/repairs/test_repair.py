import json
import random
from pathlib import Path

import pytest

import rokade
from helpers import saved

GAME = "1. e4 e5 2. Pf3 Pc6 3. Lb5 a6 4. La4 Pf6 5. 0-0 Le7 6. Te1 b5 7. Lb3 d6 8. c3 0-0 9. h3 Pa5 10. Lc2 c5 11. d4 Dc7 12. Pbd2 cxd4 13. cxd4 Pc6 14. Pb3 a5 15. Le3 a4 16. Pbd2 b4 17. Tc1 b3 18. axb3 axb3 19. Lxb3 *"


def proposals(text, run):
    result = run("repair", "--format", "jsonl", saved(text), "-o", "out.pgn")
    return result.exit_code, json.loads(result.stdout)["proposals"]


@pytest.mark.parametrize(
    "slips",
    [
        {"Te1 b5": "Te1 b6"},
        {"11. d4": "11. d3"},
        {"La4": "Ta4"},
        {"16. Pbd2": "16. Pd2", "Tc1": "Tcl"},
        {"Pf6": "Pfó"},
        {"3. Lb5": "3. 1b5"},
        {"3. Lb5": "3. Bb5"},
        {"13. cxd4 Pc6": "13. Pc6 cxd4"},
        {"Le7": "Le7 Le7"},
        {"9. h3 Pa5": "9. h3 Pa5 9. h3 Pa5"},
        {"Pb3 a5": "Pb3"},
        {"8. c3 0-0": "8. 0-0"},
        {"Lb5": "Lb6", "Lc2": "Lc1", "Le3": "Le4"},
    ],
)
def test_the_true_game_comes_first_and_is_written(slips, run):
    text = GAME
    for right, wrong in slips.items():
        text = text.replace(right, wrong, 1)
    status, found = proposals(text, run)
    assert found[0]["moves_uci"] == rokade.parse(GAME).uci
    assert len(found) <= 3
    if len(found) == 1 or found[0]["cost"] < found[1]["cost"]:
        written = Path("out.pgn").read_text(encoding="utf-8")
        assert (status, rokade.parse(written).uci) == (0, found[0]["moves_uci"])
        assert written.count("{repaired") == len(found[0]["edits"])


def test_edits_name_ply_and_text(run):
    _, found = proposals(GAME.replace("Te1 b5", "Te1 b6"), run)
    assert found[0]["edits"] == [{"ply": 12, "written": "b6", "proposed": "b5"}]
    assert Path("out.pgn").read_text() == GAME.replace("Te1 b5", "Te1 b5 {repaired: was b6}")


def test_later_marks_choose_the_promotion(run):
    _, found = proposals('[FEN "8/2P1k3/8/8/8/8/8/K7 w - - 0 1"] 1. c8+ Kd7 2. Kb1 *', run)
    assert found[0]["moves_uci"][0] == "c7c8n"


def test_a_tie_is_left_alone(run):
    text = "1. d4 d5 2. Pf3 Pf6 3. Pd2 e6 *\n"
    status, found = proposals(text, run)
    assert [one["edits"][0]["proposed"] for one in found[:2]] in (
        ["Pbd2", "Pfd2"],
        ["Pfd2", "Pbd2"],
    )
    assert (status, Path("out.pgn").read_text()) == (1, text)


def test_nonsense_ends_and_repeats(run):
    text = " ".join(random.Random(1).choices(GAME.split()[1::3], k=400))
    assert proposals(text, run) == proposals(text, run) == (1, [])


def test_null_moves_that_are_allowed_are_no_faults(run):
    result = run("repair", "--allow-null-moves", saved("1. e4 -- 2. d4 e6 3. Nf9 d5 4. Ne5 *"))
    assert result.stdout.splitlines()[1] == "  1) 3. Nf9 -> Nf3"


def test_only_the_end_of_a_long_game_is_searched(run):
    text = "Nf3 Nf6 Ng1 Ng8 " * 1000 + "Nf9 e6 Ne5 *"
    (proposal, *_) = json.loads(run("repair", "--format", "jsonl", saved(text)).stdout)["proposals"]
    assert proposal["edits"] == [{"ply": 4001, "written": "Nf9", "proposed": "Nf3"}]
    assert len(proposal["moves_uci"]) == 4003


@pytest.mark.parametrize("slip", ["6124", "6126", "6925", "1625", "6225"])
def test_numeric_notation_is_repaired_in_figures(slip):
    text = "1. 5254 5755 2. 7163 2836 3. {} 1716 4. 2514 7866 1-0\n"
    rokade.repair(saved(text.format(slip)), "out.pgn")
    assert Path("out.pgn").read_text() == text.format(f"6125 {{repaired: was {slip}}}")


def test_one_move_in_figures_among_letters_is_a_slip():
    rokade.repair(saved("1. e4 e5 2. Nf3 Nc6 3. 6125 a6 4. Ba4 Nf6 5. O-O Be7 *"), "out.pgn")
    assert "3. Bb5 {repaired: was 6125} a6" in Path("out.pgn").read_text()


def test_squares_in_capitals_are_mended_and_not_dropped():
    rokade.repair(saved('[Event "a"]\n\n1. E2-E4 E7-E5 2. G1-F3 B8-C6 *'), "out.pgn")
    assert rokade.parse(Path("out.pgn").read_text()).san == ["e4", "e5", "Nf3", "Nc6"]
