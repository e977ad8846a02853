"""Puts in order a scoresheet that is typed as columns side by side."""

from rokade.text.tokens import Word
from rokade.text.words import value_of


def _down_the_columns(cells: list[list[Word]], text: bytearray) -> list[int]:
    rows: list[list[int]] = []
    for place, cell in enumerate(cells):
        if not place or set(text[cells[place - 1][0].end : cell[0].start]) & set(b"\r\n"):
            rows.append([])
        rows[-1].append(value_of(cell[0]))
    return [
        row[column] for column in range(max(map(len, rows))) for row in rows if column < len(row)
    ]


def in_order(words: list[Word], text: bytearray) -> list[Word]:
    """`words` itself, unless their numbers run down the columns and leave out none."""
    cells: list[list[Word]] = [[]]
    depth = 0
    for word in words:
        depth += (word.type == "OPEN") - (word.type in ("CLOSE", "UNCLOSED"))
        if word.type == "NUMBER" and not depth:
            cells.append([])
        cells[-1].append(word)
    before, *cells = cells
    numbers = [value_of(cell[0]) for cell in cells]
    if numbers == sorted(numbers) or sorted(numbers) != list(range(1, len(numbers) + 1)):
        return words
    if _down_the_columns(cells, text) != sorted(numbers):
        return words
    results = [word for word in cells[-1] if word.type == "RESULT"]  # it may stand below them all
    cells[-1] = [word for word in cells[-1] if word not in results]
    cells.sort(key=lambda cell: value_of(cell[0]))
    played = [cell for cell in cells if len(cell) > 1]  # a form has numbers to spare
    return [*before, *(word for cell in played for word in cell), *results]
