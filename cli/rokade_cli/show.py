"""rokade show"""

from typing import Any

import click

from rokade import api
from rokade_cli import options as shared
from rokade_cli.console import console_for
from rokade_cli.options import SectionCommand, option, section

EXAMPLES = """\b
Examples:
  rokade show club.pgn --game 3
  rokade show club.pgn --game 3 --ply 20
"""


@click.command(cls=SectionCommand, epilog=EXAMPLES)
@click.argument("file", type=click.Path(allow_dash=True, dir_okay=False, readable=False))
@section(
    "Position",
    option(
        "--game", type=click.IntRange(1), default=1, metavar="N", help="Counted from 1 in the file."
    ),
    option(
        "--ply",
        type=click.IntRange(0),
        metavar="N",
        help="After this many half-moves. By default after the last legal one.",
    ),
)
@shared.reading
def show(file: str, game: int, ply: int | None, **options: Any) -> None:
    """Print a position: board, FEN, material and status."""
    with console_for(options) as console:
        if text := api.show(file, game, ply, console, **options):
            console.close()
            console.output(None).write(f"{text}\n".encode())
