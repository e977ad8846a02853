"""rokade tree"""

from collections.abc import Sequence
from typing import Any

import click

from rokade import api
from rokade_cli import options as shared
from rokade_cli.console import console_for
from rokade_cli.options import SectionCommand, option, section

EXAMPLES = """\b
Examples:
  rokade tree games.pgn --position '1. e4 c5'
  rokade tree games.pgn --white Euwe --depth 12 --min-games 3 -o repertoire.pgn
"""


@click.command(cls=SectionCommand, epilog=EXAMPLES)
@shared.paths
@section(
    "Output",
    shared.OUTPUT,
    option(
        "--format",
        type=click.Choice(list(api.TREE_FORMATS)),
        help="By default text, or what the name of -o says.",
    ),
    option(
        "--depth",
        type=int,
        default=1,
        metavar="N",
        help="Go this many half-moves deep. By default 1.",
    ),
    option(
        "--min-games", type=int, default=1, metavar="N", help="Leave out moves with fewer games."
    ),
    shared.TO,
)
@shared.selection
@shared.reading
def tree(paths: Sequence[str], output: str | None, **options: Any) -> None:
    """Show what was played from the start or from --position, and how it went."""
    with console_for(options) as console:
        api.write_tree(paths, console.output(output), console, **options)
        console.sum_up()
