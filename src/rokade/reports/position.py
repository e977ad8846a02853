"""One position in words: its board and status, the draws to be claimed, and who can mate."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rokade.diagnostics.explain import move_number
from rokade.diagnostics.messages import Messages
from rokade.engine.pieces import Color
from rokade.engine.snapshot import LegalMove, Snapshot
from rokade.notation.languages import LANGUAGES, Language
from rokade.notation.san import MoveWriter
from rokade.reports.terminal import board_lines


def _claims(
    position: Snapshot, seen: Counter[int], write: MoveWriter, say: Messages
) -> Iterator[str]:
    """A player may also claim by writing down a move (FIDE Laws 9.2.1.1 and 9.3.1)."""
    after = {move: position.after(move) for move in position.legal_moves()}
    repeating = [move for move, later in after.items() if seen[later.key] >= 2]
    quiet = [
        move for move, later in after.items() if later.halfmove_clock >= 100 and later.legal_moves()
    ]
    for name, holds, moves in (
        ("threefold_repetition", seen[position.key] >= 3, repeating),
        ("fifty_moves", position.halfmove_clock >= 100, quiet),
    ):
        if holds and after:
            yield say("claim-now", claim=say(name))
        elif moves:
            yield say("claim-after", claim=say(name), moves=say.listing(map(write, moves), "or"))


def describe(
    start: Snapshot, moves: Sequence[int], language: Language, say: Messages, thorough: bool
) -> list[str]:
    """The position after `moves`."""
    write, first = MoveWriter(language), 2 * start.fullmove_number + start.turn
    position, keys = start, [start.key]
    for move in moves:
        position = position.after(move)
        keys.append(position.key)
    occurrences = [
        say("after", move=f"{move_number(first + ply - 1)} {write(moves[ply - 1])}")
        if ply
        else say("at-start")
        for ply, key in enumerate(keys)
        if key == position.key
    ]
    count = len(occurrences)
    marked = [last.destination for last in map(LegalMove, moves[-1:]) if not last.is_null]
    ending = position.ending(count, "full" if thorough else "quick")
    turn = say(
        "to-move-in-check" if position.checkers() else "to-move", side=say.side(position.turn)
    )
    answers = [position.can_mate(side, "full" if thorough else "moderate")[0] for side in Color]
    return [
        *board_lines(position, LANGUAGES[say.code], marked),
        "",
        f"FEN: {position.fen()}",
        say("material", white=position.material(Color.WHITE), black=position.material(Color.BLACK)),
        say("status", status=say(ending) if ending else turn),
        say(
            "occurred" if count > 1 else "occurred-once", count=count, moves=", ".join(occurrences)
        ),
        say("towards-fifty", count=position.halfmove_clock),
        say(
            "claims",
            claims="; ".join(_claims(position, Counter(keys), write, say)) or say("no-claims"),
        ),
        *(
            say(f"can-mate-{answer}", side=say.side(side).capitalize())
            for side, answer in zip(Color, answers, strict=True)
            if position.variant == "Standard"
        ),
    ]
