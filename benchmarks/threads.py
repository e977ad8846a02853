"""Times each command on two threads against two separate runs of it at once."""

from pathlib import Path

from games import timing_arguments, with_large_copies
from racing import ROKADE, race, repeated, row

# In a shell, $0 is Rokade, $1 the input, and $out the start of an output's name.
COMMANDS = {
    "validate": "validate",
    "translate": "translate --to nl",
    "select, keeping all": "select",
    "select, keeping nothing": "select --player Niemand",
    "tree": "tree",
    "repair": "repair",
    "merge": "merge -o $out.pgn",
    "export": "export -o $out.parquet",
    "export --moves": "export -o $out.parquet --moves $out-moves.parquet",
}
SLOW = "export --moves"  # it gets a fifth of the input


def shell_line(command: str, jobs: int, out: Path) -> str:
    return f"""out='{out}'; "$0" {command} -q --jobs {jobs} "$1" """


def against_two_runs(name: str, path: Path, rounds: int, scratch: Path) -> None:
    first, second = (shell_line(COMMANDS[name], 1, scratch / out) for out in "ab")
    lines = {
        "threads": shell_line(COMMANDS[name], 2, scratch / "a"),
        "runs": f"({first}) & ({second}); wait",
    }
    times = race({way: ["sh", "-c", line, ROKADE, path] for way, line in lines.items()}, rounds)
    note = f"{times['threads']:.2f} s, {times['runs']:.2f} s for twice the work"
    row(f"{name}, two threads against two runs", 50 * times["runs"] / times["threads"], note, "%")


def main() -> None:
    arguments = timing_arguments(__doc__, rounds=3)
    for path, large, scratch in with_large_copies(arguments):
        small = repeated(path.read_bytes(), max(arguments.times // 5, 1), scratch / "small.pgn")
        for name in COMMANDS:
            against_two_runs(name, small if name == SLOW else large, arguments.rounds, scratch)


if __name__ == "__main__":
    main()
