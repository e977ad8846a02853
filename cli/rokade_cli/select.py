"""rokade select"""

from collections.abc import Sequence
from typing import Any

import click

from rokade import api
from rokade_cli import options as shared
from rokade_cli.console import console_for
from rokade_cli.options import SectionCommand, option, section

EXAMPLES = """\b
Examples:
  rokade select games.pgn --player Euwe -o euwe.pgn
  rokade select games.pgn --played 'Bxh7+ Kxh7 Ng5+' --either-colour --count
  rokade select games.pgn --pattern 'Pd4 !Pc1-8 !Pe1-8'
"""


@click.command(cls=SectionCommand, epilog=EXAMPLES)
@shared.paths
@section("Output", shared.OUTPUT, option("--count", is_flag=True, help="Print only how many."))
@shared.selection
@shared.reading
def select(paths: Sequence[str], output: str | None, count: bool, **options: Any) -> None:
    """Copy the chosen games as they are written."""
    if count and output:
        raise click.UsageError("--count writes no games, so it cannot go with --output")
    with console_for(options) as console:
        out = None if count else console.output(output)
        summary = api.select(paths, out, observer=console, **options)
        console.sum_up(accounting=True)
        if count:
            click.echo(summary.written)
