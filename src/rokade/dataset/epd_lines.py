"""Writes a row of the moves table as a line of EPD."""

import re
from typing import Any

_OPCODE_OF_MOVES = re.compile(r"am|[bps]m|[ps]v")
_OPCODE_OF_NUMBER = re.compile(r"ac[dns]|ce|dm|rc|D\d+")  # the last is for perft
_MOVES = re.compile(r"(?:(?:[KQRBNP]?[a-h1-8x@]{2,5}(?:=[KQRBN])?|O-O(?:-O)?)[+#]?(?:;? |\Z))+")
_STRINGS = re.compile(r'"[^"]*"(?: "[^"]*")+')
_NUMBER = re.compile(r"[-+]?\d+")
_SAID_BY_THE_POSITION = ("FEN", "SetUp", "Variant")


def _opcode(tag: str) -> str:
    """It begins with a letter."""
    return "eco" if tag == "ECO" else "Tag" * tag[0].isdigit() + re.sub(r"\W", "_", tag)


def _operand(opcode: str, value: str) -> str:
    """EPD cannot escape a quote, but some programs take a backslash before one for an escape."""
    value = " ".join(value.split())
    if _STRINGS.fullmatch(value):
        return value
    value = value.replace('"', "'")
    if _OPCODE_OF_MOVES.fullmatch(opcode) and _MOVES.fullmatch(value):
        return value.replace(";", "")
    if not value or (_OPCODE_OF_NUMBER.fullmatch(opcode) and _NUMBER.fullmatch(value)):
        return value
    return '"' + value + " " * value.endswith("\\") + '"'


def _is_unknown(tag: str, value: str) -> bool:
    """In a tag of PGN, and not in an operation such as `c0 "?"`."""
    return tag[0].isupper() and not value.strip("?.*")


def epd_line(row: dict[str, Any]) -> str:
    """The standard wants the operations in the order of ASCII."""
    *position, clock, number = row["fen"].split()
    operands = {
        _opcode(tag): _operand(_opcode(tag), value)
        for tag, value in row["position_tags"].items()
        if tag not in _SAID_BY_THE_POSITION and not _is_unknown(tag, value)
    }
    operands |= {"fmvn": number, "hmvc": clock}
    if row["san"] != "--":
        operands["sm"] = row["san"]
    if (row["variant"] or "Standard") not in ("Standard", "From Position"):
        operands["variant"] = _operand("variant", row["variant"])
    operations = (f"{name} {operand}".strip() for name, operand in sorted(operands.items()))
    return f"{' '.join(position)} {'; '.join(operations)};\n"
