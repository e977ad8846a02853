"""Reading, checking, repairing and writing games."""

from collections.abc import Iterable, Iterator
from typing import Unpack

from rokade.diagnostics.summary import Summary
from rokade.objects.game import Game
from rokade.objects.reading import games_at, only_game_in
from rokade.pipeline.keywords import (
    ReadKeywords,
    ReportFormat,
    SelectKeywords,
    TranslateKeywords,
    WriteKeywords,
)
from rokade.pipeline.observer import Observer
from rokade.pipeline.repair import Repair, repairs_in
from rokade.pipeline.translate import translate_text, write_texts
from rokade.pipeline.validate import validate_files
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


def validate(
    paths: Paths,
    *,
    report: Output | None = None,
    format: ReportFormat | None = None,
    valid_to: Output | None = None,
    invalid_to: Output | None = None,
    scheduler: str | None = None,
    observer: Observer | None = None,
    **options: Unpack[ReadKeywords],
) -> Summary:
    """Replays every game in files and folders, and returns the totals.

    `report`, `valid_to` and `invalid_to` are paths or open files.

    >>> from io import StringIO
    >>> validate(StringIO("1. e4 e5 2. Ke3 *")).errors
    Counter({'illegal-move': 1})
    """
    return validate_files(
        paths, report, format, valid_to, invalid_to, scheduler, observer or Observer(), options
    )


def translate(
    text: str,
    to: str = "en",
    *,
    openings: Paths | None = None,
    **options: Unpack[TranslateKeywords],
) -> str:
    """Returns the games in `text` as PGN. An invalid one is kept, and reported as a warning.

    >>> translate("1.e4 e5 2.Pf3 Pc6 3.Lb5", keep_layout=True)
    '1.e4 e5 2.Nf3 Nc6 3.Bb5'
    """
    return translate_text(text, to, openings, options)


def write(
    games: Iterable[Game], out: Output, to: str = "en", **options: Unpack[WriteKeywords]
) -> int:
    """Writes games, edited or not, to a path or an open file, and returns how many.

    >>> import sys
    >>> write([parse("1. Nf3 d5")], sys.stdout, "nl", strip=["tags"], width=0)
    1. Pf3 d5 *
    1
    """
    return write_texts((game.pgn(to, **options) for game in games), out)


def repair(
    paths: Paths, out: Output | None = None, **options: Unpack[ReadKeywords]
) -> list[Repair]:
    """Proposes repairs for each invalid game. `out` gets all games, repaired where that is clear.

    >>> from io import StringIO
    >>> [case] = repair(StringIO("1. e4 e5 2. Nf3 Nc6 3. Bb6 a6 4. Ba4 *"))
    >>> case.proposals[0].edits[0].proposed
    'Bb5'
    """
    return repairs_in(paths, out, options)
