"""Writes a row of the moves table as a line of EPD."""

import re
from typing import Any

_OPCODES_OF_MOVES = ("am", "bm", "pm", "pv", "sm", "sv")
_SAID_BY_THE_POSITION = ("FEN", "SetUp", "Variant")
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?")
_TEXT_OPCODE = re.compile(r"id|eco|nic|[cv]\d")


def _opcode(tag: str) -> str:
    return "eco" if tag == "ECO" else re.sub(r"\W", "_", tag)


def _operation(opcode: str, operand: str) -> str:
    """EPD cannot escape a quote."""
    operand = " ".join(operand.replace('"', "'").split())
    is_moves = opcode in _OPCODES_OF_MOVES and ";" not in operand
    is_number = _NUMBER.fullmatch(operand) and not _TEXT_OPCODE.fullmatch(opcode)
    if is_moves or is_number or not operand:
        return f" {opcode} {operand}".rstrip() + ";"
    return f' {opcode} "{operand}";'


def epd_line(row: dict[str, Any]) -> str:
    """The standard wants the operations in the order of ASCII."""
    *position, clock, number = row["fen"].split()
    operands = {
        _opcode(tag): value
        for tag, value in row["position_tags"].items()
        if tag not in _SAID_BY_THE_POSITION and value not in ("?", "*", "????.??.??")
    }
    operands |= {"fmvn": number, "hmvc": clock}
    if row["san"] != "--":
        operands["sm"] = row["san"]
    if (row["variant"] or "Standard") not in ("Standard", "From Position"):
        operands["variant"] = row["variant"]
    return " ".join(position) + "".join(_operation(*own) for own in sorted(operands.items())) + "\n"
