"""Writes a repair into a game's own text."""

import re
from collections.abc import Sequence

from rokade.diagnostics.messages import Messages
from rokade.game.document import Replacement
from rokade.repairs.search import Edit

_NUMBER_BEFORE = re.compile(rb"\d+\.+\s*\Z")


def _note(edit: Edit, say: Messages) -> str:
    written = re.sub("[{}]", "", edit.written or "")
    return "{" + say(f"note-{edit.kind}", written=written) + "}"


def changes_for(text: bytearray, edits: Sequence[Edit], say: Messages) -> list[Replacement]:
    changes = []
    for edit in edits:
        start, end = edit.start, edit.end
        new = f"{edit.proposed or ''} {_note(edit, say)}".lstrip()
        if edit.written is None:
            # A move that was left out goes before the next move's number, unless that is its own.
            number = _NUMBER_BEFORE.search(text, max(0, start - 12), start)
            if number and number[0].strip() != edit.number.encode():
                start = end = number.start()
            if edit.number.count(".") == 1 and (not number or start == number.start()):
                new = f"{edit.number} {new}"
            new += " "
        changes.append(Replacement(start, end, new))
    return sorted(changes, key=lambda change: change[:2])
