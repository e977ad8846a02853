"""Puts in order a scoresheet that is typed as columns side by side."""

from itertools import chain, pairwise

from rokade.text.tokens import Token, outside_brackets, value_of


def in_order(tokens: list[Token], text: bytearray) -> list[Token]:
    """`tokens` itself, unless their numbers run down the columns and leave out none."""
    numbers = [token for token in outside_brackets(tokens) if token.kind == "NUMBER"]
    ordered, columns = sorted(numbers, key=value_of), dict.fromkeys(numbers[:1], 0)
    if ordered == numbers or [*map(value_of, ordered)] != [*range(1, len(numbers) + 1)]:
        return tokens
    for left, number in pairwise(numbers):
        columns[number] = 0 if {*text[left.end : number.start]} & {*b"\r\n"} else columns[left] + 1
    if sorted(numbers, key=columns.__getitem__) != ordered:
        return tokens
    edges = [*map(tokens.index, numbers), len(tokens)]
    cells = [tokens[first:last] for first, last in pairwise(edges)]
    # The result may stand below them all, and a form has numbers to spare.
    results = [token for token in cells[-1] if token.kind == "RESULT"]
    cells[-1] = [token for token in cells[-1] if token not in results]
    played = sorted((cell for cell in cells if len(cell) > 1), key=lambda cell: value_of(cell[0]))
    return [*tokens[: edges[0]], *chain(*played), *results]
