"""The options that commands share, and the sections in which help lists them."""

import glob
import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

import click

from rokade.api import (
    CATALOGUES,
    ENDINGS,
    LANGUAGES,
    NOTATION_LETTERS,
    RESULTS,
    SPEEDS,
    WARNING_CODES,
    language_by_locale,
)

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


class SectionOption(click.Option):
    def __init__(self, *args: Any, section: str, **attributes: Any) -> None:
        super().__init__(*args, **attributes)
        self.section = section


class SectionCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections = defaultdict(list)
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                sections[getattr(parameter, "section", "Options")].append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records, col_max=24)


def section(title: str, *options: tuple[Any, ...]) -> Decorator:
    """Each option is its names, followed by a dictionary of what Click should know about it."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for *names, attributes in reversed(options):
            command = click.option(*names, cls=SectionOption, section=title, **attributes)(command)
        return command

    return decorate


def option(*names: str, **attributes: Any) -> tuple[Any, ...]:
    return (*names, attributes)


def comma_list(
    _context: click.Context, _parameter: click.Parameter, values: Sequence[str]
) -> tuple[str, ...]:
    return tuple(item.strip() for value in values for item in value.split(",") if item.strip())


def _shard(
    _context: click.Context, _parameter: click.Parameter, text: str | None
) -> tuple[int, int] | None:
    found = re.fullmatch(r"(\d+)/(\d+)", text or "")
    if text and not found:
        raise click.BadParameter("write it as 0/8")
    return (int(found[1]), int(found[2])) if found else None


def _expanded(
    _context: click.Context, _parameter: click.Parameter, paths: Sequence[str]
) -> Sequence[str]:
    """No shell on Windows does this."""
    if sys.platform != "win32":
        return paths
    return [
        found
        for path in map(os.path.expanduser, paths)
        for found in (not os.path.exists(path) and sorted(glob.glob(path, recursive=True)))
        or [path]
    ]


paths = click.argument(
    "paths",
    callback=_expanded,
    nargs=-1,
    required=True,
    type=click.Path(allow_dash=True, readable=False),
)
OUTPUT_FILE = click.Path(dir_okay=False, allow_dash=True, readable=False)
OPENINGS = option(
    "--openings", metavar="PATH", help="Name openings by this table, folder of tables or PGN file."
)
SCHEDULER = option(
    "--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."
)

reading = section(
    "Reading",
    option(
        "--from",
        "language",
        type=click.Choice(["auto", *LANGUAGES, *NOTATION_LETTERS]),
        default="auto",
        metavar="LANG",
        help=f"The language of the piece letters: {', '.join([*LANGUAGES, *NOTATION_LETTERS])}. "
        "By default it is found for each game.",
    ),
    option(
        "--encoding", metavar="NAME", help="Read files in this encoding. By default it is detected."
    ),
    option(
        "--prose/--no-prose",
        default=None,
        help="Force or forbid reading games out of running text. By default, text without PGN "
        "tags is read so where it needs to be.",
    ),
    option("--moves-column", metavar="NAME", help="In a table, the column that holds the moves."),
    option(
        "--thorough",
        is_flag=True,
        help="Search in full whether each side can still mate. Far slower.",
    ),
    option("--allow-null-moves", is_flag=True, help="Accept -- and Z0 in the main line."),
    option(
        "--ignore",
        multiple=True,
        callback=comma_list,
        metavar="CODE",
        help="Silence a warning, such as move-number.",
        shell_complete=lambda _context, _parameter, start: [
            code for code in WARNING_CODES if code.startswith(start)
        ],
    ),
    option(
        "--messages",
        type=click.Choice(list(CATALOGUES)),
        default=language_by_locale,
        help="The language of messages. By default that of the locale.",
    ),
    option(
        "-j",
        "--jobs",
        type=click.IntRange(1, 256),
        metavar="N",
        help="Threads. By default one for each usable core.",
    ),
    option(
        "-q",
        "--quiet",
        is_flag=True,
        help="Show errors alone: no progress bar, warning or summary.",
    ),
)

_SELECTION = [
    section(
        "Selection by tags (a game must pass all; an option given twice allows either value)",
        option(
            "--player",
            multiple=True,
            metavar="NAME",
            help="A surname or a full name, however it is spelled.",
        ),
        option("--white", multiple=True, metavar="NAME", help="Likewise, with White."),
        option("--black", multiple=True, metavar="NAME", help="Likewise, with Black."),
        option(
            "--variant",
            multiple=True,
            callback=comma_list,
            metavar="NAME",
            help="As standard, chess960 or atomic.",
        ),
        option("--min-elo", type=int, metavar="N", help="Both players are rated at least this."),
        option("--max-elo", type=int, metavar="N", help="Both players are rated at most this."),
        option("--since", metavar="DATE", help="From 2024, 2024-03 or 2024-03-31 on."),
        option("--until", metavar="DATE", help="Up to and including this year, month or day."),
        option(
            "--result",
            multiple=True,
            type=click.Choice(list(RESULTS)),
            metavar="RESULT",
            help="1-0, 0-1, 1/2-1/2 or *.",
        ),
        option(
            "--speed",
            multiple=True,
            callback=comma_list,
            metavar="SPEED",
            help=f"{', '.join(SPEEDS)}.",
        ),
        option(
            "--eco",
            multiple=True,
            callback=comma_list,
            metavar="CODES",
            help="As B90, B9 or B90-B99.",
        ),
        option(
            "--tag",
            multiple=True,
            metavar="NAME=VALUE",
            help="The tag has this value. Also !=, <, <=, > and >=, and ~ for holding a part.",
        ),
    ),
    section(
        "Selection by moves",
        option("--position", metavar="FEN|MOVES", help="The main line reaches this position."),
        option(
            "--pattern",
            multiple=True,
            metavar="TERMS",
            help="A position has these pieces, as in 'Pd4 !Pc1-8 [QR]a-h7'.",
        ),
        option(
            "--played",
            multiple=True,
            metavar="MOVES",
            help="These moves follow each other, as in 'Bxh7+ Kxh7 Ng5+'.",
        ),
        option(
            "--either-colour", is_flag=True, help="Also try those three with the colours swapped."
        ),
        option(
            "--material",
            multiple=True,
            callback=comma_list,
            metavar="PIECES",
            help="The main line reaches this, as KRPvKR, with either colour first.",
        ),
        option(
            "--ending",
            multiple=True,
            callback=comma_list,
            metavar="ENDING",
            help=f"{', '.join(ENDINGS)}.",
        ),
        option(
            "--min-plies", type=int, default=0, metavar="N", help="At least this many half-moves."
        ),
        option(
            "--has",
            multiple=True,
            callback=comma_list,
            metavar="WHAT",
            help="All of evals,clocks,comments,variations that are listed.",
        ),
    ),
    section(
        "Selection of a part",
        option("--unique", is_flag=True, help="Drop later games with the same players and moves."),
        option("--unique-by", type=click.Choice(["moves"]), help="Likewise, whoever played them."),
        option(
            "--sample",
            type=float,
            default=1.0,
            metavar="FRACTION",
            help="A repeatable random share of the games.",
        ),
        option("--seed", type=int, default=0, metavar="N", help="Draw another sample."),
        option(
            "--shard",
            callback=_shard,
            metavar="I/N",
            help="Every Nth game, from the Ith on; 0/N is the first.",
        ),
        option("--limit", type=int, metavar="N", help="Stop after this many games."),
    ),
]


def selection(command: Callable[..., Any]) -> Callable[..., Any]:
    for decorate in reversed(_SELECTION):
        command = decorate(command)
    return command


cleaning = section(
    "Tags",
    option("--set-tag", multiple=True, metavar="NAME=VALUE", help="Give every game this tag."),
    option(
        "--drop-tag", multiple=True, callback=comma_list, metavar="NAME", help="Leave this tag out."
    ),
    option("--names", metavar="MAP.csv", help="Rename players by a table of old and new names."),
)
TO = option(
    "--to",
    type=click.Choice(list(LANGUAGES)),
    default="en",
    metavar="LANG",
    help="The language to write, of those under --from. By default en.",
)
OUTPUT = option("-o", "--output", type=OUTPUT_FILE, help="Write here, not to standard output.")
