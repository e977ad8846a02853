"""EPD: a position on each line. Its operations become tags."""

import re
from collections.abc import Iterator

import pyarrow as pa

from rokade.formats.registry import OpenInput
from rokade.formats.tables.records import Row, gathered, lines_of
from rokade.game.model.transcript import escaped

_CHECKS = r"(?:\s+(\+?\d\+\d))?"  # of Three-check
# Many files have a whole FEN there, with its counters.
_POSITION = re.compile(
    rf"([^\s;]*(?:\s+[^\s;]+){{0,3}}){_CHECKS}(?:\s+(\d+)\s+(\d+)(?![^\s;,]))?{_CHECKS}"
)
_OPERATION = re.compile(r'(?:"[^"]*"|[^;])+')
_OPCODE = re.compile(r"([A-Za-z]\w{0,30})(?:\s+|\Z)", re.ASCII)
_UNNAMED = "Operation"


def _operations(text: str) -> dict[str, str]:
    """What has no opcode is kept too, and so is each operand of one that comes twice."""
    operands: dict[str, list[str]] = {}
    names: dict[str, str] = {"fen": _UNNAMED, "setup": _UNNAMED}
    for operation in filter(None, map(str.strip, _OPERATION.findall(text))):
        opcode = _OPCODE.match(operation)
        name = names.setdefault(opcode[1].lower(), opcode[1]) if opcode else _UNNAMED
        operand = (
            operation[opcode.end() :] if opcode and opcode[1].lower() == name.lower() else operation
        )
        operands.setdefault(name, []).append(re.sub(r'^"([^"]*)"$', r"\1", operand))
    return {name: "; ".join(values) for name, values in operands.items()}


def _row_in(line: str) -> Row:
    found = _POSITION.match(line)
    assert found
    board, checks, clock, number, later_checks = found.groups()
    tags = _operations(line[found.end() :])
    clock, number = tags.pop("hmvc", clock or "0"), tags.pop("fmvn", number or "1")
    fields = [*[*board.split(), "-", "-"][:4], checks, clock, number, later_checks]
    tags["FEN"] = " ".join(filter(None, fields))
    return {"pgn": "".join(f'[{name} "{escaped(value)}"]\n' for name, value in tags.items())}


def read(file: OpenInput) -> Iterator[pa.RecordBatch]:
    lines = (line.replace("\xa0", " ").strip() for line in lines_of(file))
    return gathered(_row_in(line) for line in lines if line[:1] not in ("", "#", "%", ";"))
