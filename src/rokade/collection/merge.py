"""Merges files into one collection, in which each game stands once."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from functools import lru_cache, partial
from itertools import compress, islice
from operator import not_
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any, NamedTuple

from rokade.collection.copies import Copy, are_one_game
from rokade.collection.digests import digests_of
from rokade.collection.game_index import GameIndex
from rokade.collection.joining import joined, joined_tags, pgn_of
from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.diagnostics.summary import Summary
from rokade.formats.discovery import find_sources
from rokade.game.headers.dates import dated
from rokade.game.model.batch import Batch
from rokade.game.model.values import wanted_games
from rokade.pgn.cleaning import TagCleaning, tag_cleaning
from rokade.pgn.writer import writer_with
from rokade.pipeline.job import Job, job_with
from rokade.pipeline.observer import Observer
from rokade.pipeline.outputs import Joiner, refuse_other_name
from rokade.pipeline.run import Run, all_blocks
from rokade.storage.output_files import Output, is_terminal, refuse_to_overwrite, writing_to
from rokade.storage.sources import Paths

if TYPE_CHECKING:
    from rokade.collection.sorting import SortKeys

_MOST_RIVALS = 500  # games with the same moves that one is held against; beyond that is doubt
Write = Callable[[bytes], None]


class _Games(NamedTuple):
    texts: list[bytes]
    digests: bytes
    sort_values: list[list[Any]]


def _games(
    cleaning: TagCleaning | None,
    keys: "SortKeys | None",
    batch: Batch,
    found: list[PlacedDiagnostic],
) -> _Games | bytes:
    """Gives only text for the rest of a game that is too large."""
    writer, wanted = writer_with(), wanted_games(batch)
    if batch.block.is_overflow:
        return writer.write(batch)
    if cleaning:
        cleaning.apply(batch)
    texts = writer.write_each(batch)
    values = keys.values(batch, wanted, found) if keys else []
    return _Games(texts, digests_of(batch, wanted, texts), values)


def _groups(index: GameIndex, threads: int) -> dict[int, list[int]]:
    """Maps each game that stays to its copies. A game that fits two others joins neither."""
    copy_of = lru_cache(4 * _MOST_RIVALS)(
        lambda number: Copy.of(index.text(number), index.plies(number))
    )
    groups: dict[int, list[int]] = {}
    joined_to: dict[int, int] = {}
    candidates = index.candidates(threads)
    for last in sorted(candidates, key=lambda game: (-index.plies(game), game)):
        rivals = list(dict.fromkeys(joined_to.get(game, game) for game in candidates.pop(last)))
        for number in index.with_same_moves(last):
            fitting = [
                rival
                for rival in (rivals if len(rivals) <= _MOST_RIVALS else ())
                if all(
                    are_one_game(copy_of(number), copy_of(member))
                    for member in [rival, *groups.get(rival, ())[:20]]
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
        self, index: GameIndex, keys: "SortKeys | None", observer: Observer, job: Job
    ) -> None:
        self._index, self._keys, self._observer, self._job = index, keys, observer, job

    def _count_copies(self, count: int) -> None:
        self._observer.summary.add(
            [
                (name, "", sign * count)
                for name, sign in (("duplicates", 1), ("written", -1), ("valid", -1))
            ]
        )

    def take(self, games: _Games | bytes, set_aside: Write | None) -> None:
        if isinstance(games, bytes):
            self._index.extend(games)
            return
        are_new = self._index.add(games.texts, games.digests)
        if self._keys:
            for values in compress(games.sort_values, are_new):
                self._keys.add(values)
        self._count_copies(are_new.count(False))
        if set_aside:
            set_aside(b"".join(compress(games.texts, map(not_, are_new))))

    def _joined(self, numbers: list[int]) -> Copy:
        copies = [Copy.of(self._index.text(game), self._index.plies(game)) for game in numbers]
        name = "{White} - {Black}, {Date}".format_map(dated(copies[0].tags))

        def report(tag: str, kept: str, other: str) -> None:
            self._observer.summary.warnings["conflict"] += 1
            line = self._job.say("conflict", game=name, tag=tag, kept=kept, other=other)
            self._observer.remark(line)

        return joined(copies, report)

    def _order(self, keys: "SortKeys", groups: dict[int, list[int]]) -> Iterable[int]:
        if unused := keys.unused():
            raise ValueError(
                f"cannot sort by {unused[0]!r}: it is no column, and no game has that tag"
            )
        for number, others in groups.items():
            copies = [Copy.of(self._index.text(game), 0) for game in (number, *others)]
            keys.change(number, joined_tags(copies, lambda *_: None))
        return keys.order()

    def finish(self, write: Write, set_aside: Write | None) -> None:
        """A joined game stands where its first copy stood, unless the games are sorted."""
        groups = _groups(self._index, self._job.options.threads)
        self._count_copies(sum(map(len, groups.values())))
        members = {
            (kept if self._keys else min(kept, *others)): [kept, *others]
            for kept, others in groups.items()
        }
        gone = {game for numbers in members.values() for game in numbers} - members.keys()

        def text_of(number: int) -> bytes:
            if number not in members:
                return self._index.text(number)
            if set_aside:
                set_aside(b"".join(map(self._index.text, members[number][1:])))
            return pgn_of(self._joined(members[number]))

        if self._keys:
            order = self._order(self._keys, groups)
            texts = (text_of(number) for number in order if number not in gone)
            while part := b"".join(islice(texts, 256)):
                write(part)
            return
        start = 0
        for number in sorted([*members, *gone, len(self._index)]):
            for part in self._index.texts_between(start, number):
                write(part)
            if number in members:
                write(text_of(number))
            start = number + 1


def merge_files(
    paths: Paths,
    out: Output,
    duplicates_to: Output | None,
    sort: Sequence[str],
    observer: Observer,
    options: Mapping[str, Any],
) -> Summary:
    edits = {name: options[name] for name in ("set_tag", "drop_tag", "names") if name in options}
    job = job_with(
        {name: options[name] for name in options.keys() - edits}, pictures=observer.wants_pictures
    )
    sources, keys = find_sources(paths), None
    if sort:
        from rokade.collection.sorting import SortKeys

        keys = SortKeys(sort)
    run = Run(job, partial(_games, tag_cleaning(**edits), keys))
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
        digests = stack.enter_context(TemporaryFile())
        merger = _Merger(GameIndex(texts, digests), keys, observer, job)
        for step in observer.follow(sources, run.steps(all_blocks(sources, job))):
            merger.take(step.product or b"", set_aside)
        merger.finish(lambda text: write(text, False), set_aside)
    return observer.summary
