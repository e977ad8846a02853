"""rokade merge"""

from collections.abc import Sequence
from typing import Any

import click

from rokade import api
from rokade_cli import options as shared
from rokade_cli.console import console_for
from rokade_cli.options import SectionCommand, comma_list, option, section

EXAMPLES = """\b
Examples:
  rokade merge season/ archive.pgn -o all.pgn
  rokade merge season/ --sort date,event,round --names names.csv -o all.pgn
"""


@click.command(cls=SectionCommand, epilog=EXAMPLES)
@shared.paths
@section(
    "Output",
    shared.OUTPUT,
    option("--duplicates-to", type=shared.OUTPUT_FILE, help="Keep the copies in this file."),
    option(
        "--sort",
        multiple=True,
        callback=comma_list,
        metavar="KEYS",
        help="Tags or game columns, as date,-white_elo. A minus sorts downwards.",
    ),
)
@shared.cleaning
@shared.selection
@shared.reading
def merge(paths: Sequence[str], output: str | None, **options: Any) -> None:
    """Join files into one PGN file, in which the copies of a game become one."""
    with console_for(options) as console:
        api.merge(paths, console.output(output), observer=console, **options)
        console.sum_up(accounting=True)
