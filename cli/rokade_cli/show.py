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
  rokade show --fen "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 40"
"""


@click.command(cls=SectionCommand, epilog=EXAMPLES)
@click.argument(
    "file", required=False, type=click.Path(allow_dash=True, dir_okay=False, readable=False)
)
@section(
    "Position",
    option(
        "--game", type=click.IntRange(1), default=1, metavar="N", help="Counted from 1 in the file."
    ),
    option("--fen", metavar="FEN", help="Show this position, and no file."),
    option("--variant", default="Standard", metavar="NAME", help="The variant of --fen."),
    option(
        "--ply",
        type=click.IntRange(0),
        metavar="N",
        help="After this many half-moves. By default after the last legal one.",
    ),
)
@shared.reading
def show(
    file: str | None, game: int, ply: int | None, fen: str | None, variant: str, **options: Any
) -> None:
    """Print a position: board, status, draw claims, and who can still mate."""
    if (file is None) == (fen is None) or (fen and (ply is not None or game > 1)):
        raise click.UsageError("give either FILE, or --fen without --game and --ply")
    with console_for(options) as console:
        text = (
            api.show(file, game, ply, console, **options)
            if file
            else api.show_fen(fen or "", variant, **options)
        )
        if text:
            console.close()
            console.output(None).write(f"{text}\n".encode())
