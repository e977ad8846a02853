"""Writes an opening tree: as a table, as JSON Lines, as Parquet, or as one game."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from rokade.collection.opening_tree import Tree, TreeMove, opening_tree
from rokade.diagnostics.explain import move_number
from rokade.diagnostics.messages import Messages
from rokade.engine.snapshot import Snapshot
from rokade.formats.discovery import find_sources
from rokade.notation.languages import Language, language_coded
from rokade.notation.san import MoveWriter
from rokade.pipeline.observer import Observer
from rokade.pipeline.outputs import promised_format, refuse_other_name
from rokade.storage.output_files import Output, is_terminal, refuse_to_overwrite, writing_to
from rokade.storage.sources import Paths

TREE_FORMATS = {"text": "text", "jsonl": "JSON Lines", "pgn": "PGN", "parquet": "Parquet"}
_BAR = 20  # characters


def _number(position: Snapshot) -> str:
    return move_number(2 * position.fullmove_number + position.turn)


def _bar(row: TreeMove) -> str:
    decided = max(1, row.white + row.draws + row.black)
    white, not_black = (round(_BAR * part / decided) for part in (row.white, row.white + row.draws))
    return "░" * white + "▒" * (not_black - white) + "█" * ((_BAR - not_black) * bool(row.black))


def _children(tree: Tree, position: Snapshot, move: int) -> Snapshot | None:
    """Returns the position after `move`, if the tree goes on from there."""
    after = position.after(move)
    return after if tree.reached_by.get(after.key) == (position.key, move) else None


def as_table(tree: Tree, say: Messages, language: Language, has_bars: bool) -> str:
    write = MoveWriter(language)

    def lines(position: Snapshot) -> Iterator[list[str]]:
        for move, row in tree.moves[position.key]:
            name = f"{'  ' * (row.ply - 1)}{_number(position)} {write(move)}"
            counts = [say.number(count) for count in row[2:6]]
            yield [name, *counts, *(str(cell or "") for cell in row[6:8]), _bar(row) * has_bars]
            if after := _children(tree, position, move):
                yield from lines(after)

    table = [[*say("tree-heading").split("|"), ""], *lines(tree.root)]
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    rows = ([name.ljust(first), *map(str.rjust, cells, widths), bar] for name, *cells, bar in table)
    return "".join(f"{'  '.join(row).rstrip()}\n" for row in rows)


def as_json_lines(tree: Tree) -> str:
    return "".join(f"{json.dumps(row._asdict())}\n" for row in tree.rows())


def as_parquet(tree: Tree) -> bytes:
    import pyarrow as pa
    import pyarrow.parquet as pq

    texts = ("san", "uci", "fen")
    schema = pa.schema(
        [(name, pa.string() if name in texts else pa.int64()) for name in TreeMove._fields]
    )
    file = pa.BufferOutputStream()
    table = pa.Table.from_pylist([row._asdict() for row in tree.rows()], schema)
    pq.write_table(table, file, compression="zstd")
    return bytes(file.getvalue())


def write_tree(
    paths: Paths,
    out: Output,
    observer: Observer,
    *,
    format: str | None,
    depth: int,
    min_games: int,
    to: str,
    **options: Any,
) -> None:
    """By default the name of `out` says the format."""
    by_name = {name: key for key, name in TREE_FORMATS.items()}
    format = format or by_name.get(promised_format(out) or "", "text")
    sources, say, language = find_sources(paths), Messages(options["messages"]), language_coded(to)
    refuse_to_overwrite(sources, out)
    refuse_other_name(out, TREE_FORMATS[format])
    if format == "parquet" and is_terminal(out):
        raise ValueError("Parquet goes to a file; name one with -o")
    tree = opening_tree(sources, depth, min_games, observer, options)
    writers: dict[str, Callable[[], bytes]] = {
        "text": lambda: as_table(tree, say, language, is_terminal(out)).encode(),
        "jsonl": lambda: as_json_lines(tree).encode(),
        "pgn": lambda: as_pgn(tree, say, language).encode(),
        "parquet": lambda: as_parquet(tree),
    }
    with writing_to(out, observer.may_replace(out)) as write:
        write(writers[format]())


def as_pgn(tree: Tree, say: Messages, language: Language) -> str:
    """The most played move is the main line, and the others are its variations."""
    import textwrap

    write = MoveWriter(language)

    def words(position: Snapshot | None, place: int = 0) -> str:
        moves = tree.moves[position.key] if position else []
        if not position or not moves:
            return ""
        move, row = moves[place]
        after = _children(tree, position, move)
        note = say("tree-note", **row._asdict())
        if not after and position.after(move).key in tree.moves:
            note += f"; {say('tree-transposes')}"
        others = "".join(f" ({words(position, nth)})" for nth in range(1, len(moves) * (not place)))
        return f"{_number(position)} {write(move)} {{{note}}}{others} {words(after)}".rstrip()

    tags = dict.fromkeys(("Event", "Site", "Date", "Round", "White", "Black"), "?")
    tags |= {"Date": "????.??.??", "Result": "*"} | (
        {"Variant": "Chess960"} if tree.root.chess960 else {}
    )
    tags |= {"Variant": tree.root.variant} if tree.root.variant != "Standard" else {}
    if tree.root.fen() != Snapshot(variant=tree.root.variant).fen():
        tags |= {"SetUp": "1", "FEN": tree.root.fen()}
    moves = textwrap.fill(f"{words(tree.root)} *".strip(), 79, break_on_hyphens=False)
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves}\n\n"
