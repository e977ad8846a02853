"""The same games in other styles, beside clean PGN."""

import re
import sys
from pathlib import Path

import rokade
from peers import text_of
from racing import paired, race, repeated, row, validate

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from styles import STYLES, restyled, with_result

GAMES = 2000
TIMES = 40


def cliffs(path: Path, rounds: int, scratch: Path) -> None:
    games = re.split(r"(?m)^(?=\[Event )", text_of(path))[1:]
    usual = "".join([game for game in games if "[FEN " not in game][:GAMES])
    clean = rokade.translate(usual, strip=["comments", "variations", "nags"], min_plies=4)
    texts = {
        "Dutch": rokade.translate(clean, "nl"),
        "a clock after every move": re.sub(
            r"(?m)^(?!\[).+",
            lambda line: re.sub(r"([a-hO][1-8]?[+#]?)( |$)", r"\1 {[%clk 0:03:00]}\2", line[0]),
            clean,
        ),
        "a warning in every game": re.sub(r"\n\n1\. (\S+)", r"\n\n1. \1+", clean),
        **{name: restyled(clean, name) for name in STYLES},
    }
    plain = repeated(clean.encode(), TIMES, scratch / "clean.pgn")
    # A draw on time asks for a ruling, however it is written.
    drawn = "".join(map(with_result("1/2-1/2"), re.split(r"(?m)^(?=\[Event )", clean)[1:]))
    draws = repeated(drawn.encode(), TIMES, scratch / "draws.pgn")
    for name, text in texts.items():
        styled = repeated(text.encode(), TIMES, scratch / "styled.pgn")
        baseline = draws if name.endswith(("½-½", "1/2")) else plain
        times = race({"clean": validate(baseline), "styled": validate(styled)}, rounds)
        row(f"{name}, time against clean PGN", times["styled"] / times["clean"])
    once = repeated(clean.encode(), 1, scratch / "once.pgn")
    typed = repeated(re.sub(r" (\d+\.)", r", \1", clean).encode(), 1, scratch / "typed.pgn")
    peer = [sys.executable, Path(__file__).with_name("peers.py"), "python-chess", once]
    row(
        "typed scores, speed against python-chess on their PGN",
        paired(peer, validate(typed), rounds),
    )
