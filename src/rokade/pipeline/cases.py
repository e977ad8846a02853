"""Finds what can be done about each invalid game of a batch, and tries it out."""

from array import array
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.game.document import Replacement, replaced
from rokade.game.model.batch import Batch
from rokade.game.model.block import Block, RowPlaces, block_of
from rokade.game.model.values import fields_of, played_moves, verdicts
from rokade.game.unplayed import with_unplayed_moves
from rokade.notation.languages import LANGUAGE_CODES, LANGUAGES
from rokade.notation.san import uci_names
from rokade.pgn.writer import writer_with
from rokade.pipeline.job import Job
from rokade.pipeline.run import Run, Work
from rokade.repairs.search import REACH, Proposal, clear_winner, propose, without_false_king_moves
from rokade.repairs.sheet import transcribe
from rokade.repairs.splice import changes_for

T = TypeVar("T")
Splicer = Callable[[Proposal], list[Replacement]]


class Case(NamedTuple):
    """An invalid game."""

    error: PlacedDiagnostic
    proposals: list[Proposal]
    changes_for: Splicer  # in the text of its block
    changes: Sequence[Replacement] = ()  # that apply the clear winner, if there is one
    is_cured: bool = False


def read_again(block: Block, job: Job, work: Work[T]) -> list[T]:
    steps = Run(Job(replace(job.options, jobs=1)), work).steps([block])
    return [step.product for step in steps if step.product is not None]


def mended(
    block: Block, changes: Sequence[Replacement], span: tuple[int, int] | None = None
) -> Block:
    """All of the block with the changes made, or only the games within `span`."""
    start, end = span or (0, block.size)

    def moved(place: int) -> int:
        growth = (
            len(new.encode()) - (last - first) for first, last, new in changes if last < place
        )
        inside = (place - first for first, last, _ in changes if first < place <= last)
        return place - start + sum(growth) - sum(inside)

    rows = None
    if block.rows:
        own = [pair for pair in zip(*block.rows, strict=True) if start < pair[1] and pair[0] < end]
        rows = RowPlaces(*(array("i", [moved(pair[side]) for pair in own]) for side in (0, 1)))
    text = replaced(bytes(block.text[start:end]), changes, start)
    if rows:
        rows.ends[-1] = len(text)
    document = block.document and block.document.excerpt(start, end, changes)
    return block_of(text, document=document, rows=rows)


def _proposals(batch: Batch, index: int, code: str, reason: str, job: Job) -> list[Proposal]:
    line = transcribe(batch, index, REACH)
    if line is None or reason == "several-languages":
        return []
    if reason == "kings-in-centre":
        return without_false_king_moves(line, LANGUAGES[code])
    is_open = reason == "two-languages" and job.options.language == "auto"
    codes = dict.fromkeys([code, "en", "nl"] if is_open else [code])
    return propose(line, [LANGUAGES[code] for code in codes], job.options.allow_null_moves)


def _splice(block: Block, job: Job, proposal: Proposal) -> list[Replacement]:
    return changes_for(block.text, proposal.edits, job.say)


def _from_the_comment(
    batch: Batch, index: int, codes: tuple[str, str], error: PlacedDiagnostic, job: Job
) -> Case:
    """The game is repaired as it once was: whole, and all in the letters of its unplayed moves."""
    now, once = codes
    pgn = writer_with(once).write(batch, index).decode(errors="replace")
    whole = with_unplayed_moves(pgn)
    block, span = block_of(whole.encode()), batch.span(index)
    is_sure = error.diagnostic.reason not in (
        "two-languages",
        "several-languages",
        "foreign-letter",
    )
    own_job = Job(replace(job.options, language=once if is_sure else job.options.language))

    def search(batch: Batch, found: list[PlacedDiagnostic]) -> list[Proposal]:
        errors = [own.diagnostic for own in found if own.diagnostic.severity == "error"]
        if errors:
            return _proposals(batch, 0, verdicts(batch)[0][1], errors[0].reason, own_job)
        return [Proposal(0, [], uci_names(played_moves(batch, 0)))]

    def splice(proposal: Proposal) -> list[Replacement]:
        own = mended(block, _splice(block, job, proposal))
        text = b"".join(read_again(own, own_job, lambda batch, _: writer_with(now).write(batch)))
        return [Replacement(*span, text.decode().rstrip())]

    return Case(error, read_again(block, own_job, search)[0] if whole != pgn else [], splice)


def _case(batch: Batch, index: int, code: str, error: PlacedDiagnostic, job: Job) -> Case:
    block, span, told = batch.block, batch.span(index), batch.transcripts.get(index)
    unplayed = [item for item in told.items if item.kind == "unplayed"] if told else []
    if unplayed:
        codes = code, LANGUAGE_CODES[unplayed[-1].number]
        case = _from_the_comment(batch, index, codes, error, job)
    else:
        proposals = _proposals(batch, index, code, error.diagnostic.reason, job)
        case = Case(error, proposals, partial(_splice, block, job))
    winner = clear_winner(case.proposals)
    # A page cannot take a whole game in PGN, and a script that holds PGN in escaped form no edit.
    is_fixed = block.document and (unplayed or "escaped" in block.document.labels_at(span[1] - 1))
    if winner is None or is_fixed:
        return case
    # The text is read once more, so that what is written is known to be what was proposed.
    changes = case.changes_for(winner)
    found = read_again(mended(block, changes, span), job, lambda batch, _: fields_of(batch))
    games = [game for own in found for game in own]
    if len(games) != 1 or games[0]["uci"] != winner.moves_uci:
        return case
    return case._replace(changes=changes, is_cured=bool(games[0]["valid"]))


def cases_in(job: Job, batch: Batch, diagnostics: list[PlacedDiagnostic]) -> list[Case]:
    errors = {
        placed.game: placed
        for placed in reversed(diagnostics)
        if placed.diagnostic.severity == "error"
    }
    return [
        _case(batch, index, code, error, job)
        for index, (_, code) in enumerate(verdicts(batch) if errors else ())
        if (error := errors.get(batch.first_game + index))
    ]
