"""rokade serve"""

import sys
import threading
from typing import NoReturn

import click

from rokade_cli.console import TROUBLE

EXAMPLES = """\b
Examples:
  rokade serve
  rokade serve --host 0.0.0.0 --allow-host chess.example.org --no-browser
"""


def _give_up(why: str) -> NoReturn:
    click.echo(f"error: {why}", err=True)
    sys.exit(TROUBLE)


@click.command(epilog=EXAMPLES)
@click.option(
    "--host", default="127.0.0.1", help="Where to listen. By default on this computer alone."
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8064,
    metavar="N",
    help="By default 8064; 0 takes a free one.",
)
@click.option(
    "--allow-host", multiple=True, metavar="NAME", help="A name that visitors use for this server."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(host: str, port: int, allow_host: tuple[str, ...], no_browser: bool) -> None:
    """Open a page on which to paste a text, see its games, and take the PGN."""
    try:
        import waitress

        from rokade_cli.web import guards
        from rokade_cli.web.app import create_app
    except ModuleNotFoundError:
        _give_up("the page needs the extra web: pip install 'rokade[web]'")
    import ipaddress
    import logging
    import socket
    import webbrowser

    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        _give_up(f"cannot listen on {host}, port {port}: {cause}; try another --port or --host")
    bound, port = listener.getsockname()[:2]
    number = ipaddress.ip_address(bound)
    shown = "localhost" if number.is_unspecified else f"[{host}]" if ":" in host else host
    app = create_app([host, *allow_host], number.is_loopback)
    address = f"http://{shown}:{port}/"
    click.echo(f"Rokade is at {address} (Ctrl+C stops it)")
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    most = guards.MAX_UPLOAD + (1 << 20)  # the app refuses first, and in better words
    waitress.serve(
        app,
        sockets=[listener],
        threads=guards.THREADS,
        max_request_body_size=most,
        # Past these, waitress would put a text in a temporary file.
        inbuf_overflow=most,
        outbuf_overflow=4 * most,
        _quiet=True,
    )
