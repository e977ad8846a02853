"""rokade repair"""

from collections.abc import Sequence
from typing import Any

import click

from rokade import api
from rokade_cli import options as shared
from rokade_cli.console import console_for
from rokade_cli.options import SectionCommand, option, section

EXAMPLES = """\b
Examples:
  rokade repair scoresheets.pgn
  rokade repair scoresheets.pgn -o repaired.pgn
  rokade repair season/ -o fixed/
"""


@click.command(cls=SectionCommand, epilog=EXAMPLES)
@shared.paths
@section(
    "Output",
    option(
        "-o",
        "--output",
        type=click.Path(readable=False),
        help="Write all games here, repaired where one proposal is clearly best. "
        "A folder, with a slash at the end, gets each file back.",
    ),
    option(
        "--format", type=click.Choice(["text", "jsonl"]), default="text", help="Of the proposals."
    ),
)
@shared.reading
def repair(paths: Sequence[str], output: str | None, format: str, **options: Any) -> None:
    """Propose the likeliest corrections for miswritten games."""
    with console_for(options) as console:
        api.repair_files(paths, console.output(None), output, format, console, **options)
        console.sum_up()
