"""rokade validate"""

from collections.abc import Sequence
from typing import Any

import click

import rokade
from rokade.api import FORMATS
from rokade_cli import options as shared
from rokade_cli.console import console_for
from rokade_cli.options import OUTPUT_FILE, SCHEDULER, SectionCommand, option, section

EXAMPLES = """\b
Examples:
  rokade validate club.pgn
  rokade validate --strict --ignore missing-tag season/
  rokade validate --format html -o report.html season/
  rokade validate all.pgn --valid-to good.pgn --invalid-to bad.pgn
"""


@click.command(cls=SectionCommand, epilog=EXAMPLES)
@shared.paths
@section(
    "Report",
    option(
        "-o", "--output", type=OUTPUT_FILE, help="Write the report here, not to standard output."
    ),
    option(
        "--format",
        type=click.Choice(FORMATS),
        help="By default text, or what the name of -o says. "
        "jsonl has a line for every game; github makes annotations.",
    ),
    option("--strict", is_flag=True, help="Ask for PGN export form, and let warnings fail a game."),
    option("--valid-to", type=click.Path(dir_okay=False), help="Copy the valid games here."),
    option("--invalid-to", type=click.Path(dir_okay=False), help="Copy all other games here."),
    SCHEDULER,
)
@shared.reading
def validate(paths: Sequence[str], output: str | None, **options: Any) -> None:
    """Replay every move, and say what is wrong."""
    with console_for(options) as console:
        rokade.validate(paths, report=console.output(output), observer=console, **options)
        console.sum_up(details=True)
