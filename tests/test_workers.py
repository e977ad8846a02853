import threading
from contextlib import closing
from functools import partial

import pytest

from rokade.workers import Workers

KINDS = pytest.mark.parametrize(("threads", "helps"), [(0, False), (1, True), (3, False)])


@KINDS
def test_results_come_in_order_with_the_backlog_full(threads, helps):
    added = []

    def tasks():
        for number in range(50):
            added.append(number)
            yield partial(int, number)

    with closing(Workers(threads, 4, helps)) as workers:
        seen = [(result, len(added)) for result in workers.map(tasks())]
    assert seen == [(number, min(number + 5, 50)) for number in range(50)]


@KINDS
def test_an_error_comes_in_its_turn(threads, helps):
    with closing(Workers(threads, 4, helps)) as workers:
        results = workers.map(partial(int, text) for text in ("1", "first", "second"))
        assert next(results) == 1
        with pytest.raises(ValueError, match="first"):
            next(results)


def test_a_caller_that_helps_does_not_wait():
    meeting = threading.Barrier(2, timeout=30)
    with closing(Workers(1, 4, helps=True)) as workers:
        assert sorted(workers.map([meeting.wait, meeting.wait])) == [0, 1]
