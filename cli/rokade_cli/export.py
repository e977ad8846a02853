"""rokade export"""

from collections.abc import Sequence
from typing import Any

import click

import rokade
from rokade_cli import options as shared
from rokade_cli.console import console_for
from rokade_cli.options import SCHEDULER, SectionCommand, comma_list, option, section

EXAMPLES = """\b
Examples:
  rokade export club.pgn -o games.parquet --moves moves.parquet
  rokade export dump.pgn.zst --min-elo 2200 --speed rapid -o strong.parquet
  rokade export dump.pgn.zst -o games/ --partition-by year --resume
"""


@click.command(cls=SectionCommand, epilog=EXAMPLES)
@shared.paths
@section(
    "Tables",
    option(
        "-o",
        "--output",
        default="-",
        type=click.Path(readable=False),
        help="The games table: a file, or with a slash at the end a folder of parts.",
    ),
    option(
        "--format",
        type=click.Choice(["parquet", "csv", "jsonl", "epd"]),
        help="By default what the name of -o says, or else Parquet.",
    ),
    option(
        "--moves",
        type=click.Path(readable=False),
        help="Also write the moves table, one row a ply.",
    ),
    option(
        "--columns",
        multiple=True,
        callback=comma_list,
        metavar="A,B,…",
        help="Write only these columns, in whichever table has them.",
    ),
    option(
        "--game-columns",
        multiple=True,
        callback=comma_list,
        metavar="A,B,…",
        help="Exactly these in the games table; default,-tags is the usual ones but tags.",
    ),
    option(
        "--move-columns",
        multiple=True,
        callback=comma_list,
        metavar="A,B,…",
        help="Likewise in the moves table, which can repeat a game's columns.",
    ),
    option(
        "--perspective",
        type=click.Choice(["white", "mover"]),
        default="white",
        help="With mover, boards and move indexes are flipped for Black.",
    ),
    option("--plies", metavar="FIRST:LAST", help="Only these plies get a row in the moves table."),
    shared.OPENINGS,
    option(
        "--with-pgn", is_flag=True, help="Keep the text of every game, not only of invalid ones."
    ),
    option(
        "--invalid",
        type=click.Choice(["keep", "skip", "fail"]),
        default="keep",
        help="What to do with an invalid game. By default keep.",
    ),
)
@section(
    "Big outputs",
    option(
        "--partition-by",
        multiple=True,
        callback=comma_list,
        metavar="COLUMN",
        help="A Hive-style folder for each value.",
    ),
    option("--resume", is_flag=True, help="Finish a folder that a broken run began."),
    SCHEDULER,
)
@shared.selection
@shared.reading
def export(paths: Sequence[str], output: str, **options: Any) -> None:
    """Write games, and their moves, as Parquet, CSV, JSON Lines or EPD."""
    if output == "-" and options["format"] in (None, "parquet"):
        raise click.BadParameter(
            "standard output needs --format csv, jsonl or epd", param_hint="--output"
        )
    with console_for(options) as console:
        rokade.export(paths, console.output(output), observer=console, **options)
        console.sum_up(accounting=True)
