"""Every possible move, in UCI. Datasets store places in this list, so it never changes."""

from itertools import product

from rokade.engine.pieces import square_name


def _names() -> list[str]:
    names = []
    squares = [square_name(square) for square in range(64)]
    for origin, target in product(range(64), repeat=2):
        files, ranks = abs(origin % 8 - target % 8), abs(origin // 8 - target // 8)
        name = squares[origin] + squares[target]
        if origin != target and (files * ranks in (0, 2) or files == ranks):
            names.append(name)
        if files <= 1 and (origin // 8, target // 8) in ((6, 7), (1, 0)):
            names += [name + letter for letter in "nbrq"]
    return sorted(names)


MOVE_NAMES = tuple(_names())
