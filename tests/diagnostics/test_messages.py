import string

import pytest
from babel.messages.pofile import read_po

import rokade
from helpers import codes, saved
from rokade.diagnostics.messages import CATALOGUES
from rokade.game.model.findings import CAUSES

PINNED = "1. e4 e5 2. Pf3 Pc6 3. Lb5 d6 4. d4 Pxd4"


def messages(code):
    with CATALOGUES[code].open("rb") as file:
        return {
            one.id[0] if one.pluralizable else one.id: "".join(one.string)
            for one in read_po(file)
            if one.id
        }


def test_catalogues_match():
    def blanks(text):
        return {name for _, name, _, _ in string.Formatter().parse(text) if name}

    translated = {
        key: blanks(text) for key, text in messages("nl").items() if not key.startswith("language-")
    }
    assert translated == {key: blanks(text) for key, text in messages("en").items()}


def test_every_finding_has_a_message():
    assert {reason for _, reason in CAUSES.values()} - set(messages("en")) == {"illegal", "fen"}


@pytest.mark.parametrize(
    ("text", "message", "suggestions"),
    [
        (PINNED, "4... Pxd4: the knight on c6 is pinned to the king by the bishop on b5", ["exd4"]),
        ("1. d4 d5 2. Pf3 Pf6 3. Pd2", "3. Pd2: this could be Pbd2 or Pfd2", ["Pbd2", "Pfd2"]),
        (
            "1. e4 e5 2. Pf3 Pcó",
            "2... Pcó: this is not a move; expected a move such as Pf3",
            ["Pc6"],
        ),
        (
            "1. e4 e5 2. ed",
            "2. ed: there is nothing on the d-file for the pawn on e4 to capture",
            None,
        ),
        ("1. e3-e4", "1. e3-e4: White has no piece on e3", None),
        (
            "1. e4 e5 2. e1g1",
            "2. e1g1: castling is blocked by the bishop on f1 and the knight on g1",
            None,
        ),
        ("1. e4=D", "1. e4=D: only a pawn that reaches the last rank promotes", None),
        (
            "1. e4 d5 2. Lb5+ c6 (2... --)",
            "2... --: the king is in check from the bishop on b5",
            None,
        ),
        (
            '[FEN "7k/2p5/8/KP5r/8/8/8/8 b - - 0 1"] c5 bxc6',
            "2. bxc6: the pawn on b5 is pinned",
            None,
        ),
        ("1. e4 e5#", "1... e5#: marked as mate, but it is not", []),
        ("1. e4 e5+", "1... e5+: marked as check, but it gives none", []),
    ],
)
def test_explanations(text, message, suggestions):
    (found,) = rokade.parse(text).diagnostics
    assert found.message.startswith(message)
    assert suggestions is None or sorted(found.suggestions) == suggestions


def test_ply_of_a_warning():
    assert [one.ply for one in rokade.parse("1. e4 e5+ 2. Nxf3").diagnostics] == [2, 3]


def test_dutch_by_option_or_locale(run, monkeypatch):
    assert (
        "het paard op c6 staat gepend" in run("validate", "--messages", "nl", saved(PINNED)).stdout
    )
    monkeypatch.setenv("LANGUAGE", "nl_BE")
    assert "error[illegal-move]: 4... Pxd4: het paard" in run("validate", "games.pgn").stdout


def test_strict_and_ignore():
    text = "1. e2e4 e5 2. Pf3 Pc6 3. Lc4 Lc5 4. 0-0 Pf6 5. Lxf7"
    game = rokade.parse(text, strict=True, ignore=["missing-tag"])
    assert (game.valid, codes(game)) == (
        False,
        ["not-canonical", "not-canonical", "missing-result"],
    )
    assert rokade.parse(rokade.translate(text, "nl"), strict=True).valid
