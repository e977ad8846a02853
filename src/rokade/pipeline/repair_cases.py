"""Finds what can be done about each invalid game of a batch, and tries it out."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.game.document import Replacement, replaced
from rokade.game.model.batch import Batch
from rokade.game.model.block import Block, RowPlaces, block_of
from rokade.game.model.transcript import Item
from rokade.game.model.values import played_moves, verdicts
from rokade.game.unplayed import LANGUAGE_REASONS, with_unplayed_moves
from rokade.notation.habits import usual_notation
from rokade.notation.languages import LANGUAGE_CODES, LANGUAGES
from rokade.notation.san import uci_names
from rokade.pgn.writer import PgnWriter, writer_with
from rokade.pipeline.job import Job
from rokade.pipeline.rereading import fields_in, read_again
from rokade.repairs.search import REACH, Proposal, clear_winner, propose, without_false_king_moves
from rokade.repairs.sheet import transcribe
from rokade.repairs.splice import changes_for

Splicer = Callable[[Proposal], list[Replacement]]


class Case(NamedTuple):
    """An invalid game."""

    error: PlacedDiagnostic
    proposals: list[Proposal]
    changes_for: Splicer  # in the text of its block
    changes: Sequence[Replacement] = ()  # that apply the clear winner, if there is one
    is_cured: bool = False


def mended(
    block: Block, changes: Sequence[Replacement], span: tuple[int, int] | None = None
) -> Block:
    """All of the block with the changes made, or only the game at `span`."""
    start, end = span or (0, block.size)
    text = replaced(bytes(block.text[start:end]), changes, start)
    growths = [0, *accumulate(len(new.encode()) - (last - first) for first, last, new in changes)]

    def moved(place: int) -> int:
        """A place within a change goes to its start."""
        done = bisect_left(changes, place, key=attrgetter("end"))
        return (
            min([place, *(edit.start for edit in changes[done : done + 1])]) + growths[done] - start
        )

    rows = None
    if block.rows:
        kept = slice(bisect_right(block.rows.ends, start), bisect_left(block.rows.ends, end) + 1)
        rows = RowPlaces(*(array("i", map(moved, places[kept])) for places in block.rows))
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


def _case_of_unplayed(
    batch: Batch, index: int, file_language: str, unplayed: Item, error: PlacedDiagnostic, job: Job
) -> Case:
    """The game is repaired as it once was: whole, and all written as its unplayed moves are."""
    original_language = LANGUAGE_CODES[unplayed.number]
    words = batch.block.text[unplayed.start : unplayed.end].decode(errors="replace").split()
    as_it_was = PgnWriter(LANGUAGES[original_language], usual_notation(words))
    pgn = as_it_was.write(batch, index).decode(errors="replace")
    whole = with_unplayed_moves(pgn)
    block, span = block_of(whole.encode()), batch.span(index)
    is_in_doubt = error.diagnostic.reason in LANGUAGE_REASONS
    original_job = job if is_in_doubt else Job(replace(job.options, language=original_language))
    line_end = "\r\n" if batch.block.text.find(b"\r\n", *span) >= 0 else "\n"

    def search(batch: Batch, found: list[PlacedDiagnostic]) -> list[Proposal]:
        errors = [entry.diagnostic for entry in found if entry.diagnostic.severity == "error"]
        if errors:
            return _proposals(batch, 0, verdicts(batch)[0][1], errors[0].reason, original_job)
        return [Proposal(0, [], uci_names(played_moves(batch, 0)))]

    def splice(proposal: Proposal) -> list[Replacement]:
        fixed, writer = mended(block, _splice(block, job, proposal)), writer_with(file_language)
        text = read_again(fixed, original_job, lambda batch, _: writer.write(batch))
        return [Replacement(*span, text.decode().rstrip().replace("\n", line_end))]

    return Case(error, read_again(block, original_job, search) if whole != pgn else [], splice)


def _case(
    batch: Batch, index: int, code: str, error: PlacedDiagnostic, job: Job, saves_document: bool
) -> Case:
    block, span, told = batch.block, batch.span(index), batch.transcripts.get(index)
    unplayed = [item for item in told.items if item.kind == "unplayed"] if told else []
    if unplayed:
        case = _case_of_unplayed(batch, index, code, unplayed[-1], error, job)
    else:
        proposals = _proposals(batch, index, code, error.diagnostic.reason, job)
        case = Case(error, proposals, partial(_splice, block, job))
    winner = clear_winner(case.proposals)
    # A page cannot take a whole game in PGN, and a script that holds PGN in escaped form no edit.
    is_read_only = (unplayed and saves_document) or (
        block.document and "escaped" in block.document.labels_at(span[1] - 1)
    )
    if winner is None or is_read_only:
        return case
    # The text is read once more, so that what is written is known to be what was proposed.
    changes = case.changes_for(winner)
    games = fields_in(mended(block, changes, span), job)
    if len(games) != 1 or games[0]["uci"] != winner.moves_uci:
        return case
    return case._replace(changes=changes, is_cured=bool(games[0]["valid"]))


def cases_in(
    job: Job, batch: Batch, diagnostics: list[PlacedDiagnostic], saves_document: bool = False
) -> list[Case]:
    errors = {
        placed.game: placed
        for placed in reversed(diagnostics)
        if placed.diagnostic.severity == "error"
    }
    return [
        _case(batch, index, code, error, job, saves_document)
        for index, (_, code) in enumerate(verdicts(batch) if errors else ())
        if (error := errors.get(batch.first_game + index))
    ]
