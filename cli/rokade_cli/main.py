"""The `rokade` command."""

import click

from rokade.version import VERSION
from rokade_cli.export import export
from rokade_cli.merge import merge
from rokade_cli.repair import repair
from rokade_cli.select import select
from rokade_cli.serve import serve
from rokade_cli.show import show
from rokade_cli.translate import translate
from rokade_cli.tree import tree
from rokade_cli.validate import validate

EXAMPLES = """\b
Examples:
  rokade serve
  rokade validate club.pgn
  rokade translate partij.txt -o game.pgn
  rokade export club.pgn -o games.parquet
"""


@click.group(
    commands=[validate, translate, select, merge, tree, export, show, repair, serve],
    epilog=EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="rokade")
def cli() -> None:
    """Check, translate and export chess games in Dutch, English and other notations.

    Commands take files, folders, archives and - for standard input. The exit status is 0 when no
    game is invalid, 1 when one is, and 2 for bad usage or a file that cannot be read or written.
    """
