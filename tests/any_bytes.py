"""What must hold for any input at all. The fuzzer and the property tests share this."""

import json

from rokade.dataset.layout import Layout
from rokade.dataset.rows import Rows
from rokade.dataset.schema import COLUMNS, listed_table
from rokade.diagnostics.explainer import Explainer
from rokade.game.model.block import block_of
from rokade.notation.languages import LANGUAGES
from rokade.objects.game import games_in
from rokade.pgn.copying import as_written
from rokade.pgn.writer import PgnWriter
from rokade.pipeline.job import Job
from rokade.pipeline.repair_cases import cases_in
from rokade.reading.game_reader import GameReader
from rokade.replay.replayer import Replayer
from rokade.reports.jsonl import json_lines
from rokade.reports.plain import plain_lines
from rokade.reports.terminal import as_text, plain_line
from rokade.selection.selection import Selection
from rokade.selection.selector import Selector
from rokade.selection.unique import UniqueAndLimit
from rokade.storage.decoding import Decoder

JOB = Job(pictures=True)
SELECTION = Selection(
    min_elo=1, since="2000", speed="blitz", player="a", tag={"eco": "A"}, unique=True
)
READER = GameReader()
BATCH = READER.batch
TABLES = [listed_table(name, COLUMNS[name]) for name in COLUMNS]
ROWS = [
    Rows(table._replace(is_coded=is_coded), Layout(True, True))
    for table in TABLES
    for is_coded in (False, True)
]


def replayed(data, fast_lane=True, skims=False, **rules):
    # Python's own allocator serves small objects, and would hide a read past the block's end.
    batch = READER.read(block_of(b" " * 512 + data), fast_lane, skims)
    READER.read_moves()
    batch.number_from(1, 1, 1)
    Replayer(**rules).run(batch)
    return Explainer(JOB.say, with_pictures=True).diagnostics(batch)


def reading(data, fast_lane=True, skims=False):
    """All that a user can see of how `data` was read."""
    diagnostics = replayed(data, fast_lane, skims)
    return json_lines(BATCH, diagnostics), PgnWriter(LANGUAGES["en"]).write(BATCH)


def has_code(game, code):
    return any(diagnostic["code"] == code for diagnostic in game["diagnostics"])


def outcome(game):
    errors = [found["code"] for found in game["diagnostics"] if found["severity"] == "error"]
    return [game[key] for key in ("plies", "final_fen", "result")], errors[:1]


def check_rows(diagnostics, with_codes):
    for table, plain, coded in zip(TABLES, ROWS[::2], ROWS[1::2], strict=True):
        plain.add(BATCH, diagnostics)
        rows = plain.take()
        rows.validate(full=True)
        assert table.name != "games" or len(rows) == len(BATCH)
        if with_codes:
            coded.add(BATCH, diagnostics)
            assert coded.take().cast(rows.schema).equals(rows)


def check_spans():
    """No text belongs to two games."""
    edges = [edge for index in range(len(BATCH)) for edge in BATCH.span(index)]
    assert edges == sorted(edges)
    for game in BATCH.transcripts.values():
        assert all(game.start <= item.start <= item.end <= game.end for item in game.items)


def check(data):
    data = b"".join(Decoder(iter([data.replace(b"\0", b"\0  ")]), "").chunks(is_start=False))
    lark_lane = reading(data, fast_lane=False)
    check_spans()
    assert reading(data, skims=True) == lark_lane
    check_spans()
    report, pgn = reading(data)
    check_spans()
    assert (report, pgn) == lark_lane
    games = [json.loads(line) for line in report.splitlines()]
    assert len(games) == len(BATCH)
    assert all(fault["column"] > 0 for game in games for fault in game["diagnostics"])
    # A `Game` reads its own text again, without what stood around it.
    assert "".join(game.pgn() for game in games_in(BATCH, [], JOB.options)) == pgn.decode()

    diagnostics = replayed(data, strict=len(data) % 2 == 0, allow_null_moves=len(data) % 3 == 0)
    assert "\x1b" not in as_text(diagnostics, JOB.say, color=False)
    lines = [plain_line(placed, JOB.say) for placed in diagnostics]
    assert plain_lines(BATCH, JOB.say).decode() == "".join(lines)
    PgnWriter(LANGUAGES["nl"], "long", comments=True, keep_layout=True).write(BATCH)
    PgnWriter(LANGUAGES["figurine"], strip=["nags"], comments=True).write(BATCH)
    as_written(BATCH, is_joined=True, valid=False)
    check_rows(diagnostics, with_codes=len(data) % 4 == 1)
    if len(data) < 100 and len(data) % 4 == 0:
        cases_in(JOB, BATCH, diagnostics)
    UniqueAndLimit(SELECTION).admit(BATCH)
    Selector(SELECTION).before_replay(BATCH)

    # No game is lost in translation, and none is read differently afterwards.
    if not any(game["valid"] is None or has_code(game, "limit") for game in games):
        again = [json.loads(line) for line in reading(pgn)[0].splitlines()]
        assert list(map(outcome, again)) == list(map(outcome, games))
