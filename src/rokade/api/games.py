"""Reading games as objects, and writing them."""

from collections.abc import Iterable, Iterator
from typing import Unpack

from rokade.objects.game import Game
from rokade.objects.reading import games_at, only_game_in
from rokade.pipeline.keywords import ReadKeywords, SelectKeywords, WriteKeywords
from rokade.pipeline.translate import write_texts
from rokade.storage.output_files import Output
from rokade.storage.sources import Paths


def read(paths: Paths, **options: Unpack[SelectKeywords]) -> Iterator[Game]:
    """Iterates over the games in files and folders, the invalid ones too.

    A file that cannot be read raises `ReadError` when its turn comes.

    >>> from io import StringIO
    >>> [game.result for game in read(StringIO("1. e4 e5 1-0  1. d4 d5 0-1"))]
    ['1-0', '0-1']
    """
    return games_at(paths, options)


def parse(text: str, **options: Unpack[ReadKeywords]) -> Game:
    """Reads the one game in `text`. If it is invalid, its `diagnostics` say why.

    >>> game = parse("1. e4 e5 2. Lc4 Pc6 3. Dh5 Pf6 4. Dxf7 mat")
    >>> game.san[-1], game.result, game.ending
    ('Qxf7#', '1-0', 'checkmate')
    >>> parse("1. Lc4").diagnostics[0].message
    '1. Lc4: the bishop on f1 cannot get to c4: the pawn on e2 is in the way'
    """
    return only_game_in(text, options)


def write(
    games: Iterable[Game], out: Output, to: str = "en", **options: Unpack[WriteKeywords]
) -> int:
    """Writes games, edited or not, to a path or an open file, and returns how many.

    >>> import sys
    >>> write([parse("1. Nf3 d5")], sys.stdout, "nl", strip=["tags"], width=0)
    1. Pf3 d5 *
    1
    """
    texts = (game.pgn(to, **options) for game in games)
    return write_texts(texts, out, options.get("keep_layout", False))
