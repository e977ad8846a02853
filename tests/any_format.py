"""What must hold for any bytes in a document or a table. The fuzzer shares this too."""

import csv
import io
import json
import re
import warnings

import docx
import pyarrow as pa

import rokade


def named(data, suffix):
    file = io.BytesIO(data)
    file.name = f"games.{suffix}"
    return file


def lines_of(data):
    return [line for line in data.decode(errors="replace").split("\n") if line.strip()]


def count_games(source):
    """None if the file is refused. Any other exception is a fault."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return len([game.pgn() for game in rokade.read(source, jobs=1)])
    except rokade.ReadError:
        return None


def in_html(data):
    count_games(named(b"<p><b>" + data, "html"))


def in_markdown(data):
    count_games(named(data, "md"))


def in_word(data):
    document, file = docx.Document(), named(b"", "docx")
    for line in lines_of(re.sub(rb"[\0-\x09\x0b-\x1f]|\xef\xbf[\xbe\xbf]", b" ", data)):
        paragraph = document.add_paragraph()
        for place, run in enumerate(line.split(",")):
            paragraph.add_run(run).bold = place % 2 == 0
    document.save(file)
    file.seek(0)
    assert count_games(file) is not None


def as_csv(data):
    count_games(named(b"White,moves\n" + data, "csv"))


def as_json_lines(data):
    count_games(named(b'{"moves": "e4"}\n{"moves": "' + data + b'"}\n', "jsonl"))


def in_csv_rows(data):
    text, lines = io.StringIO(), lines_of(data)
    # With two players a row is a game, even if its moves are an empty list such as [].
    csv.writer(text).writerows([["White", "Black", "moves"], *(["A", "B", row] for row in lines)])
    assert count_games(named(text.getvalue().encode(), "csv")) in (len(lines), None)


def cells_of(data):
    """A column of nothing but figures counts the moves, so the first cell has one."""
    return ["e4", *lines_of(data)]


def in_json_rows(data):
    rows = [json.dumps({"white": line, "black": "B", "pgn": line}) for line in cells_of(data)]
    assert count_games(named("\n".join(rows).encode(), "jsonl")) == len(rows)


def in_arrow_rows(data):
    lines = pa.array(cells_of(data), pa.string())
    table = pa.table({"White": lines, "Black": lines, "movetext": lines})
    assert count_games(table) == len(lines)


CHECKS = [in_html, in_markdown, as_csv, as_json_lines, in_csv_rows, in_json_rows, in_arrow_rows]


def check_in_a_format(data):
    """The bytes choose it. A Word file is slow to make, so it has few turns."""
    turn = sum(data)
    (CHECKS[turn % len(CHECKS)] if turn % 200 else in_word)(data)
