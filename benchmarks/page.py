"""Times the page's server beside `rokade translate`, and has 20 users ask at once."""

import io
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import Request, urlopen

import rokade
from boards import timed
from racing import ROKADE, race, row

EXAMPLE = Path(__file__).parents[1] / "cli/rokade_cli/web/static/example.html"
USERS = 20


def post(address: str, body: bytes) -> object:
    with urlopen(Request(address, body, {"Content-Type": "application/json"})) as response:
        return json.load(response)


def visit(address: str, article: Path, name: str = "") -> str:
    """Opens, reads and takes the PGN, with `name` as the first game's event."""
    draft = post(f"{address}open?name=article{article.suffix}", article.read_bytes())
    view = post(f"{address}read", json.dumps({"draft": draft}).encode())
    draft[2] = [[view["games"][0]["anchor"], {"Event": name}]]
    return post(f"{address}pgn", json.dumps({"draft": draft}).encode())


def expected(article: Path, name: str) -> str:
    games, out = list(rokade.read(article)), io.BytesIO()
    games[0].tags["Event"] = name
    rokade.write(games, out)
    return out.getvalue().decode()


def main() -> None:
    article = Path(sys.argv[1]) if sys.argv[1:] else EXAMPLE
    command = [ROKADE, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            page = min(timed(lambda: visit(address, article))[0] for _ in range(5))
            whole = race({"translate": [ROKADE, "translate", article]}, 5)["translate"]
            row("open, read and PGN, time against rokade translate", page / whole)
            names = [f"user {number}" for number in range(USERS)]
            with ThreadPoolExecutor(USERS) as pool:
                answers = list(pool.map(lambda name: visit(address, article, name), names))
        finally:
            server.terminate()
    right = sum(
        answer == expected(article, name) for answer, name in zip(answers, names, strict=True)
    )
    print(f"  {right} of {USERS} users at once got their own, right PGN")
    sys.exit(right != USERS)


if __name__ == "__main__":
    main()
