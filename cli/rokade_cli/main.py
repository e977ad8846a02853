"""The `rokade` command."""

import os
import signal
import sys
from collections import UserDict
from importlib import import_module
from typing import NoReturn

import click

from rokade.version import VERSION

COMMANDS = "validate translate select merge tree export show repair serve"
EXAMPLES = """\b
Examples:
  rokade serve
  rokade validate club.pgn
  rokade translate partij.txt -o game.pgn
  rokade export club.pgn -o games.parquet
"""


class _Commands(UserDict[str, click.Command]):
    """Imports a command when it is asked for. Each has a module of its name."""

    def __getitem__(self, name: str) -> click.Command:
        command: click.Command = self.data[name] or getattr(
            import_module(f"rokade_cli.{name}"), name
        )
        return command


@click.group(
    commands=_Commands.fromkeys(COMMANDS.split()),
    epilog=EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="rokade")
def cli() -> None:
    """Check, translate and export chess games in Dutch, English and other notations.

    Commands take files, folders, archives and - for standard input. The exit status is 0 when no
    game is invalid, 1 when one is, and 2 for bad usage or a file that cannot be read or written.
    """


def _stop(number: int, _frame: object) -> NoReturn:
    """Leaves by an exception, so that unfinished files are removed."""
    sys.exit(128 + number)


def main() -> None:
    signal.signal(signal.SIGINT, _stop)
    signal.signal(signal.SIGTERM, _stop)
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    try:
        cli(windows_expand_args=False)  # or --result "*" would become a list of files
    finally:
        try:
            if sys.stdout:
                sys.stdout.flush()
        except OSError:
            # The failure has been reported; without this, Python would try again on leaving.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
