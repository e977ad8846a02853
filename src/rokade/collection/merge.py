"""Merges files into one collection, in which each game stands once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from functools import lru_cache, partial
from itertools import islice
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any, NamedTuple

from rokade.collection.copies import Copy, are_one_game
from rokade.collection.game_index import GameIndex, moves_of
from rokade.collection.joining import joined, joined_tags, pgn_of
from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.diagnostics.messages import Messages
from rokade.diagnostics.summary import Summary
from rokade.formats.discovery import find_sources
from rokade.game.model.batch import Batch
from rokade.game.model.values import verdicts, wanted_games
from rokade.pgn.cleaning import TagCleaning, tag_cleaning
from rokade.pgn.copying import as_written
from rokade.pgn.writer import writer_with
from rokade.pipeline.job import job_with
from rokade.pipeline.observer import Observer
from rokade.pipeline.outputs import Joiner, refuse_other_name
from rokade.pipeline.run import Run, all_blocks
from rokade.storage.output_files import Output, is_terminal, refuse_to_overwrite, writing_to
from rokade.storage.sources import Paths

if TYPE_CHECKING:
    from rokade.collection.sorting import SortKeys

_MOST_RIVALS = 500  # games with the same moves that one is held against; beyond that is doubt
Write = Callable[[bytes], None]


class _Game(NamedTuple):
    text: bytes
    moves: bytes
    sort_values: list[Any]


def _games(
    cleaning: TagCleaning | None,
    keys: "SortKeys | None",
    batch: Batch,
    found: list[PlacedDiagnostic],
) -> list[_Game] | bytes:
    """Gives only text for the rest of a game that is too large."""
    writer, wanted, valid = writer_with(), wanted_games(batch), verdicts(batch)
    if batch.block.is_overflow:
        return writer.write(batch)
    if cleaning:
        cleaning.apply(batch)
    values = keys.values(batch, wanted, found) if keys else [[]] * len(wanted)
    return [
        _Game(
            writer.write(batch, index) if valid[index][0] else as_written(batch, index),
            moves_of(batch, index),
            own,
        )
        for index, own in zip(wanted, values, strict=True)
    ]


def _groups(index: GameIndex) -> dict[int, list[int]]:
    """Maps each game that stays to its copies. A game that fits two others joins neither."""
    copy_of = lru_cache(4 * _MOST_RIVALS)(
        lambda number: Copy.of(index.text(number), index.plies(number))
    )
    groups: dict[int, list[int]] = {}
    joined_to: dict[int, int] = {}
    candidates = index.candidates()
    for last in sorted(candidates, key=lambda own: (-index.plies(own), own)):
        rivals = list(dict.fromkeys(joined_to.get(own, own) for own in candidates.pop(last)))
        for number in index.with_same_moves(last):
            fitting = [
                rival
                for rival in (rivals if len(rivals) <= _MOST_RIVALS else ())
                if all(
                    are_one_game(copy_of(number), copy_of(own))
                    for own in [rival, *groups.get(rival, ())[:20]]
                )
            ]
            if len(fitting) == 1:
                groups.setdefault(fitting[0], []).append(number)
                joined_to[number] = fitting[0]
            else:
                rivals.append(number)
    return groups


class _Merger:
    def __init__(
        self, index: GameIndex, keys: "SortKeys | None", observer: Observer, say: Messages
    ) -> None:
        self._index, self._keys, self._observer, self._say = (
            index,
            keys,
            observer,
            say,
        )

    def _count_copies(self, count: int) -> None:
        self._observer.summary.add(
            [
                (name, "", sign * count)
                for name, sign in (("duplicates", 1), ("written", -1), ("valid", -1))
            ]
        )

    def take(self, games: list[_Game] | bytes, set_aside: Write | None) -> None:
        if isinstance(games, bytes):
            self._index.extend(games)
            return
        copies = []
        for text, moves, values in games:
            if not self._index.add(text, moves):
                copies.append(text)
            elif self._keys:
                self._keys.add(values)
        self._count_copies(len(copies))
        if set_aside:
            set_aside(b"".join(copies))

    def _joined(self, numbers: list[int]) -> Copy:
        copies = [Copy.of(self._index.text(own), self._index.plies(own)) for own in numbers]
        name = "{White} - {Black}, {Date}".format_map(copies[0].tags)

        def report(tag: str, kept: str, other: str) -> None:
            self._observer.summary.warnings["conflict"] += 1
            self._observer.remark(self._say("conflict", game=name, tag=tag, kept=kept, other=other))

        return joined(copies, report)

    def _order(self, groups: dict[int, list[int]]) -> Iterable[int]:
        if not self._keys:
            return range(len(self._index))
        if unused := self._keys.unused():
            raise ValueError(
                f"cannot sort by {unused[0]!r}: it is no column, and no game has that tag"
            )
        for number, others in groups.items():
            copies = [Copy.of(self._index.text(own), 0) for own in (number, *others)]
            self._keys.change(number, joined_tags(copies, lambda *_: None))
        return self._keys.order()

    def finish(self, write: Write, set_aside: Write | None) -> None:
        """A joined game stands where its first copy stood, unless the games are sorted."""
        groups = _groups(self._index)
        self._count_copies(sum(map(len, groups.values())))
        members = {
            (kept if self._keys else min(kept, *others)): [kept, *others]
            for kept, others in groups.items()
        }
        gone = {own for numbers in members.values() for own in numbers} - members.keys()

        def text_of(number: int) -> bytes:
            if number not in members:
                return self._index.text(number)
            if set_aside:
                set_aside(b"".join(map(self._index.text, members[number][1:])))
            return pgn_of(self._joined(members[number]))

        texts = (text_of(number) for number in self._order(groups) if number not in gone)
        while part := b"".join(islice(texts, 256)):
            write(part)


def merge_files(
    paths: Paths,
    out: Output,
    duplicates_to: Output | None,
    sort: Sequence[str],
    observer: Observer,
    options: Mapping[str, Any],
) -> Summary:
    own = {name: options[name] for name in ("set_tag", "drop_tag", "names") if name in options}
    job = job_with(
        {name: options[name] for name in options.keys() - own}, pictures=observer.wants_pictures
    )
    sources, keys = find_sources(paths), None
    if sort:
        from rokade.collection.sorting import SortKeys

        keys = SortKeys(sort)
    run = Run(job, partial(_games, tag_cleaning(**own), keys))
    refuse_to_overwrite(sources, out, duplicates_to)
    for output in (out, duplicates_to):
        refuse_other_name(output, "PGN")
    with ExitStack() as stack:
        write = Joiner(
            stack.enter_context(writing_to(out, observer.may_replace(out))), is_terminal(out)
        )
        set_aside = (
            stack.enter_context(
                writing_to(duplicates_to, observer.may_replace(duplicates_to, False))
            )
            if duplicates_to
            else None
        )
        texts = stack.enter_context(TemporaryFile(buffering=1 << 15))
        moves = stack.enter_context(TemporaryFile(buffering=1 << 20))
        merger = _Merger(GameIndex(texts, moves), keys, observer, job.say)
        for step in observer.follow(sources, run.steps(all_blocks(sources, job))):
            merger.take(step.product or [], set_aside)
        merger.finish(lambda text: write(text, False), set_aside)
    return observer.summary
