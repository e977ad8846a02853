"""What must hold for any input at all. The fuzzer and the property tests share this."""

import json

from rokade.api.repairs import _work as repair_work
from rokade.dataset.columns import Rows
from rokade.dataset.games import add_games
from rokade.dataset.plies import add_plies
from rokade.dataset.schema import GAMES, MOVES
from rokade.diagnostics.notices import Explainer
from rokade.notation.languages import LANGUAGES
from rokade.pipeline.job import Job
from rokade.reading.block import block_of
from rokade.reading.scanner import Batch
from rokade.replay.admission import Admission
from rokade.replay.replayer import Replayer
from rokade.replay.selection import Selection
from rokade.replay.selector import Selector
from rokade.writing.jsonl import json_lines
from rokade.writing.pgn import PgnWriter, own_texts
from rokade.writing.plain import plain_lines
from rokade.writing.terminal import as_text, plain_line

JOB = Job(pictures=True)
SELECTION = Selection(
    min_elo=1, since="2000", speed="blitz", player="a", tag={"eco": "A"}, unique=True
)
BATCH = Batch()
ROWS = Rows(GAMES, GAMES), Rows(MOVES, MOVES)


def replayed(data, fast_lane=True, batch=BATCH, **rules):
    # Python's own allocator serves small objects, and would hide a read past the block's end.
    batch.scan(block_of(b" " * 512 + data), fast_lane)
    batch.number_from(1, 1, 1)
    Replayer(**rules).run(batch)
    return Explainer(JOB.say, with_pictures=True).notices(batch)


def reading(data, fast_lane=True):
    """All that a user can see of how `data` was read."""
    notices = replayed(data, fast_lane)
    return json_lines(BATCH, notices), PgnWriter(LANGUAGES["en"]).write(BATCH)


def check(data):
    lark_lane = reading(data, fast_lane=False)
    report, pgn = reading(data)
    assert (report, pgn) == lark_lane
    games = [json.loads(line) for line in report.splitlines()]

    notices = replayed(data, strict=len(data) % 2 == 0, allow_null_moves=len(data) % 3 == 0)
    assert "\x1b" not in as_text(notices, JOB.say, color=False)
    lines = [plain_line(notice, JOB.say) for notice in notices]
    assert plain_lines(BATCH, JOB.say).decode() == "".join(lines)
    PgnWriter(LANGUAGES["nl"], "long", comments=True, keep_layout=True).write(BATCH)
    PgnWriter(LANGUAGES["figurine"], strip=["nags"], comments=True).write(BATCH)
    own_texts(BATCH, valid=False)
    add_games(ROWS[0], BATCH, notices, 0, True)
    add_plies(ROWS[1], BATCH, 0)
    assert len(ROWS[0]) == len(games)
    for rows in ROWS:
        rows.take().validate(full=True)
    if len(data) < 100 and len(data) % 4 == 0:
        repair_work(JOB, BATCH, notices)
    Admission(SELECTION).admit(BATCH)
    Selector(SELECTION).before_replay(BATCH, 0)

    # No game is lost in translation, and none is read differently afterwards.
    if not any(game["valid"] is None or "limit" in str(game["diagnostics"]) for game in games):
        again = [json.loads(line) for line in reading(pgn)[0].splitlines()]
        facts = ("plies", "final_fen", "result")
        assert [[game[key] for key in facts] for game in again] == [
            [game[key] for key in facts] for game in games
        ]
