"""rokade translate"""

from collections.abc import Sequence
from typing import Any

import click

from rokade.api import NOTATIONS, translate_files
from rokade_cli import options as shared
from rokade_cli.console import console_for
from rokade_cli.options import SectionCommand, comma_list, option, section

EXAMPLES = """\b
Examples:
  rokade translate partij.txt
  rokade translate --to nl --comments games.pgn -o partijen.pgn
  rokade translate --keep-layout artikel.txt
  rokade translate --player Euwe --strip comments,variations games.parquet
"""


@click.command(cls=SectionCommand, epilog=EXAMPLES)
@shared.paths
@section(
    "Output",
    option(
        "-o",
        "--output",
        type=click.Path(allow_dash=True, readable=False),
        help="Write here, not to standard output. A .html or .docx is laid out for print.",
    ),
    option(
        "--split",
        type=click.IntRange(1),
        metavar="N",
        help="Fill the folder -o with files of N games.",
    ),
    option("--split-by", metavar="TAG", help="Fill it with a file for each value of this tag."),
    shared.TO,
    option(
        "--notation",
        type=click.Choice(list(NOTATIONS)),
        default="san",
        help="Nf3, Ng1-f3, g1f3, 7163 or N-KB3.",
    ),
    option(
        "--mate-sign",
        type=click.Choice(["#", "++"]),
        help="By default ++ in Dutch and # in other languages.",
    ),
    option(
        "--strip",
        multiple=True,
        callback=comma_list,
        metavar="WHAT",
        help="Leave out any of comments,variations,nags,tags,numbers,clocks,evals.",
    ),
    option(
        "--width",
        type=int,
        default=80,
        metavar="N",
        help="Columns of a line. 0 puts the moves on one.",
    ),
    shared.OPENINGS,
    option("--comments", is_flag=True, help="Also translate moves quoted in comments."),
    option("--keep-layout", is_flag=True, help="Change the moves and no other byte."),
)
@shared.cleaning
@shared.selection
@shared.reading
def translate(paths: Sequence[str], output: str | None, **options: Any) -> None:
    """Write games as standard PGN, in any language's letters.

    PATHS may also be articles, web pages, Word files, or tables with a game in each row.
    """
    with console_for(options) as console:
        translate_files(paths, console.output(output), console, **options)
        console.sum_up(accounting=True)
