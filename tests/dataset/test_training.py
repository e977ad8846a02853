import io

import chess
import chess.pgn
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings, strategies as st

import oracle
import rokade
from helpers import CLUB, saved

BOARD = ["bitboards", "castling_rights", "en_passant_square", "move_index", "legal_moves"]
BOOK = 'eco\tname\tpgn\nD06\tQueen\'s "Gambit"\t1. d4 d5 2. c4\nA10\tEnglish\t1. c4\nD30\tDeclined\t1. d4 d5 2. c4 e6\n'


def rows(text, columns, table="moves", **options):
    return rokade.batches(saved(text), table, columns=columns, **options).read_all().to_pydict()


def expected(board, move, flips):
    after = board.copy()
    after.push(move)
    if flips and not board.turn:
        board = board.mirror()
        move = chess.Move(move.from_square ^ 56, move.to_square ^ 56, move.promotion)
    rights = [
        check(color)
        for color in chess.COLORS
        for check in (board.has_kingside_castling_rights, board.has_queenside_castling_rights)
    ]
    return {
        "bitboards": [board.pieces_mask(piece, color) for color in chess.COLORS for piece in chess.PIECE_TYPES],
        "castling_rights": sum(right << place for place, right in enumerate(rights)),
        "en_passant_square": board.ep_square if board.has_legal_en_passant() else -1,
        "move_index": board.uci(move),
        "legal_moves": sorted(map(board.uci, board.legal_moves)),
        "fen_after": after.board_fen(),
        "material": "v".join(
            "".join(letter * len(after.pieces(chess.PIECE_SYMBOLS.index(letter.lower()), color)) for letter in "KQRBNP")
            for color in chess.COLORS
        ),
    }  # fmt: skip


@given(oracle.SEEDS, st.sampled_from(["white", "mover"]))
@settings(max_examples=40)
def test_against_the_oracle(seed, perspective):
    game = oracle.random_game(seed)
    columns = [*BOARD, "fen_after", "material"]
    table = rokade.batches(
        io.StringIO(str(game)), "moves", columns=columns, perspective=perspective
    )
    board = game.board()
    for row, move in zip(table.read_all().to_pylist(), game.mainline_moves(), strict=True):
        row["bitboards"] = [men % 2**64 for men in row["bitboards"]]
        row["move_index"] = rokade.MOVE_NAMES[row["move_index"]]
        row["legal_moves"] = sorted(rokade.MOVE_NAMES[index] for index in row["legal_moves"])
        row["fen_after"] = row["fen_after"].split()[0]
        assert row == expected(board, move, perspective == "mover")
        board.push(move)


@pytest.mark.parametrize("first", [1, 47, 48, 49, 96, 97])
def test_a_range_of_plies_is_a_part_of_the_whole(first):
    text = oracle.collection(12)
    whole = rows(text, "default")
    for last in [first, first + 47, first + 48]:
        places = [place for place, ply in enumerate(whole["ply"]) if first <= ply <= last]
        assert places
        part = {name: [values[place] for place in places] for name, values in whole.items()}
        assert rows(text, "default", plies=f"{first}:{last}") == part


def test_the_list_of_moves_never_changes():
    names = rokade.MOVE_NAMES
    assert (len(names), names[0], names.index("e2e4"), names.index("e7e8q")) == (
        1968,
        "a1a2",
        1031,
        1211,
    )
    assert list(names) == sorted(set(names))


def test_each_table_has_its_own_list(run):
    lists = [
        "--game-columns",
        "white,plies",
        "--move-columns",
        "default,bitboards,white_elo,valid,date",
    ]
    run("export", CLUB, "-o", "g.parquet", "--moves", "m.parquet", "--plies", "3:4", *lists)
    games, moves = pq.read_table("g.parquet"), pq.read_table("m.parquet")
    assert games.column_names == ["white", "plies"]
    assert moves.column_names[-5:] == ["exchange", "bitboards", "white_elo", "valid", "date"]
    assert moves["ply"].to_pylist() == [3, 4] * games.num_rows
    assert moves.schema.field("bitboards").type.equals(
        pa.list_(pa.int64(), 12), check_metadata=False
    )
    assert (
        moves["white_elo"].to_pylist()[::2]
        == rows(CLUB.read_text(), ["white_elo"], "games")["white_elo"]
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": ["moves_san"]}, "unknown column"),
        ({"columns": ["opening_eco"]}, "--openings"),
        ({"plies": "9:3"}, "FIRST:LAST"),
        ({"shard": (2, 2)}, "counted from 0"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(ValueError, match=message):
        rokade.batches(CLUB, "moves", **options)


@pytest.mark.parametrize(
    ("comments", "values"),
    [
        (["+0.31/14 0.5s", "-0.25/12 1.25s"], [(31, None, 14, 500, None), (25, None, 12, 1250, None)]),
        (["-M4/20 0s", "+M3/9 0.1s, Black mates"], [(None, -2, 20, 0, None), (None, -2, 9, 100, None)]),
        (["0.00/1 2.000s, tl=58.500s, n=7", "book"], [(0, None, 1, 2000, 58500), (None,) * 5]),
        (["d=34, sd=40, pd=e5, mt=455, tl=31676, wv=1.38,", "d=9, mt=00:01:02, wv=-M6"], [(138, None, 34, 455, 31676), (None, -3, 9, 62000, None)]),
        (["[%eval 35,18] [%emt 0:00:07]", "0.31/14"], [(35, None, 18, 7000, None), (None,) * 5]),
    ],
)  # fmt: skip
def test_engine_comments(comments, values):
    text = "1. e4 {{{}}} e5 {{{}}} *".format(*comments)
    found = rows(text, ["eval_cp", "eval_mate", "depth", "move_time_ms", "clock_ms"])
    assert list(zip(*found.values(), strict=True)) == values
    assert [move.eval_cp for move in rokade.parse(text).moves] == found["eval_cp"]


@pytest.mark.parametrize(
    ("tags", "clocks", "times"),
    [
        ('[TimeControl "180+2"]', [180, 180, 179, 172], [0, 0, 3, 10]),
        ('[TimeControl "180+2"]', [90, 180, 87, 182], [0, 0, 3, 0]),
        ('[TimeControl "60+2"][BlackBerserk "true"]', [60, 60, 60, 59], [0, 0, 2, 1]),
        ('[TimeControl "600+5"]', [603, 590, 640, 580], [2, 15, None, 15]),
        ("", [180, 180, 179, 172], [None] * 4),
    ],
)
def test_move_times(tags, clocks, times):
    moves = zip(["e4", "e5", "d4", "d5"], clocks, strict=True)
    text = tags + " ".join(
        f"{move} {{[%clk 0:{clock // 60}:{clock % 60}]}}" for move, clock in moves
    )
    assert rows(text, ["move_time_ms"])["move_time_ms"] == [time and 1000 * time for time in times]


def test_what_a_move_cost():
    text = "e4 {[%eval 0.3]} f6 {[%eval 1.2]} d3 {[%eval 0.7]} g5 {[%eval #1]}"
    assert rows(text, ["eval_loss_cp"])["eval_loss_cp"] == [None, 90, 50, None]


@pytest.mark.parametrize(
    ("name", "book", "last"),
    [
        ("a.tsv", BOOK, "Declined"),
        ("eco.pgn", '{A book}\n[ECO "D30"][Opening "QGD"][Variation "Main"]\n1. d4 d5 2. c4 e6 *', "QGD: Main"),
    ],
)  # fmt: skip
def test_openings_count_transpositions(name, book, last):
    columns = ["opening_eco", "opening_name", "opening_ply"]
    found = rows(
        "1. c4 e6 2. d4 d5 3. a3 *\n\n1. a3 *", columns, "games", openings=saved(book, name)
    )
    assert list(found.values()) == [["D30", None], [last, None], [4, None]]


def test_translate_adds_only_missing_opening_tags():
    text = '[ECO "A00"]\n[Opening "?"]\n\n1. d4 d5 2. c4 *'
    game = rokade.parse(rokade.translate(text, openings=saved(BOOK, "a.tsv")))
    assert (game.tags["ECO"], game.tags["Opening"], game.diagnostics) == (
        "A00",
        'Queen\'s "Gambit"',
        [],
    )


def test_shards_share_out_the_games():
    saved(oracle.collection(20))
    shards = [[game.game for game in rokade.read("games.pgn", shard=(nth, 3))] for nth in range(3)]
    assert sorted(game for shard in shards for game in shard) == list(range(1, 21))
    assert sorted(map(len, shards)) == [6, 7, 7]
