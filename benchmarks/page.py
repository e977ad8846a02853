"""Times the page's server beside `rokade translate`, and has 20 users ask at once."""

import json
import re
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import Request, urlopen

import rokade
from boards import timed
from racing import ROKADE, race, row

EXAMPLE = Path(__file__).parents[1] / "cli/rokade_cli/web/static/example.txt"
USERS = 20


def post(address: str, body: bytes) -> object:
    with urlopen(Request(address, body, {"Content-Type": "text/plain"})) as response:
        return json.load(response)


def text_for(address: str, article: Path, name: str) -> str:
    text = post(f"{address}open?name=article{article.suffix}", article.read_bytes())[0]["text"]
    return f'{text}\n\n[Event "{name}"]\n\n1. e4 *'


def pgn_of(address: str, text: str) -> str:
    post(f"{address}read", text.encode())
    return post(f"{address}pgn", text.encode())


def visit(address: str, article: Path) -> str:
    return pgn_of(address, text_for(address, article, ""))


def main() -> None:
    warnings.simplefilter("ignore")
    article = Path(sys.argv[1]) if sys.argv[1:] else EXAMPLE
    command = [ROKADE, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            page = min(timed(lambda: visit(address, article))[0] for _ in range(5))
            whole = race({"translate": [ROKADE, "translate", article]}, 5)["translate"]
            row("open, read and PGN, time against rokade translate", page / whole)
            names = [f"user {number}" for number in range(USERS)]
            # The server opens only two files at once, and refuses more.
            texts = [text_for(address, article, name) for name in names]
            with ThreadPoolExecutor(USERS) as pool:
                answers = list(pool.map(lambda text: pgn_of(address, text), texts))
        finally:
            server.terminate()
    right = sum(
        answer == rokade.translate(text) for answer, text in zip(answers, texts, strict=True)
    )
    print(f"  {right} of {USERS} users at once got their own, right PGN")
    sys.exit(right != USERS)


if __name__ == "__main__":
    main()
