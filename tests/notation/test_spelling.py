from itertools import product

from rokade.notation.move_parser import parse
from rokade.notation.written_move import parse_move


def test_a_shared_parse_gives_what_the_grammar_gives():
    parts = [
        ["", *"KQNPDSOZXbp♘"],
        ["", "b", "3", "e7"],
        ["", "x", "-", "xP"],
        ["e8", "c5", "d", "0", "O"],
        ["", "=Q", "+", "e.p."],
    ]
    words = ["".join(word) for word in product(*parts)]
    assert [word for word in words if parse_move(word) != parse(word)] == []
    assert sum(parse_move(word) is not None for word in words) > 1000
