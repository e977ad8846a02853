"""The same games by every road. Each law starts the real command."""

import hashlib
import io
import os
import re
import subprocess
from itertools import islice, zip_longest
from operator import ne
from pathlib import Path
from typing import NamedTuple

import chess.pgn
import pyarrow.parquet as pq
import pytest

import rokade
from helpers import ROKADE, program, saved

TABLES = ["out.parquet", "out/", "out.csv", "out.jsonl"]
WRITE_PGN = [
    "translate",
    "translate --notation long",
    "translate --notation uci",
    "translate --width 0",
    "translate --strip comments,variations,nags,numbers",
    "translate --strip tags",
    "merge",
]
FILTERS = [
    "--since 1800",
    "--until 1999-11",
    "--tag Date>2024.03.01",
    "--tag Date~1935",
    "--tag Result=1/2-1/2",
    "--tag Round<=2 --tag Annotator!=Aa",
    "--tag WhiteRatingDiff<0",
    "--player=-Alex- --player=007 --player=Alfa --player=Carlsen",
    "--min-elo 1800 --speed blitz",
    "--result 1-0 --result 0-1 --eco B90-C99",
    "--variant atomic,chess960",
    "--ending checkmate",
    "--has clocks,evals",
    "--played Nf3 --min-plies 5",
    "--pattern Pe4 --unique --sample 0.7 --limit 9",
]
# Each could lend something to the file after it, or take something from the one before.
NEIGHBOURS = {
    "forfeit.pgn": '[White "Oscar"]\n[Black "Papa"]\n[Result "1-0"]\n\n',
    "unclosed.pgn": '[White "Victor"]\n\n1. g3 e5 (1... c5 2. Nf3',
    "remark.pgn": '[White "Zoë"]\n\n1. b3 1-0\n\nwell played\n',
    "absent.pgn": '[White "Lima"]\n[Black "Mike"]\n[Result "0-0"]\n\n0-0\n',
    "bare.txt": "1. d4 d5 2. c4 e6 3. Nc3 Nf6\n",
    "cut.pgn": '[Event "Club"]\n[White "Jans',
    "round.txt": "Ronde 2\n\n1. c4 e5 2. Pc3 Pf6 0-1\n\nRomeo - Tango 1-0 reglementair\n",
    "story.txt": "Wit opende met 1.e4 e5 2.Pf3 Pc6 en toen kwam 3.Lb6 a6 4.La4 Pf6, met remise.\n",
    "puzzle.txt": "Wit: Kg1, Ta1\nZwart: Kg8, f7, g7, h7\n23. Ta8 mat\n",
}


class Seen(NamedTuple):
    """What has to survive a road."""

    tags: list
    moves: list
    result: str
    fault: tuple | None
    notes: list


def command(line, *more):
    """Status 1 only says that a game is invalid."""
    done = subprocess.run([ROKADE, *line.split(), *map(str, more)], capture_output=True, text=True)
    assert done.returncode < 2 and "Traceback" not in done.stderr, done.stderr
    return done


def seen(*paths, **options):
    games = []
    for game in rokade.read(paths, **options):
        tags, _, text = game.pgn(width=0).partition("\n\n")
        errors = [(err.code, err.reason) for err in game.diagnostics if err.severity == "error"]
        notes = re.findall(r"[{}]|[^\s{}]+", text)
        # A game in an unknown variant is copied, so its tags are not completed.
        tags = sorted(tag for tag in tags.splitlines() if not re.search(r'"[?.]+"', tag))
        games.append(Seen(tags, game.uci, game.result, errors[0] if errors else None, notes))
    assert games
    return games


def without(games, *fields):
    return [game._replace(**dict.fromkeys(fields)) for game in games]


def assert_same(games, expected):
    """It shows the first few that differ, since pytest takes long to compare large lists."""
    pairs = (pair for pair in enumerate(zip_longest(games, expected), 1) if ne(*pair[1]))
    shown = [f"game {place}:\n{found}\n{wanted}" for place, (found, wanted) in islice(pairs, 3)]
    assert not shown, "\n".join(shown)


def test_translate_keeps_each_tag(games):
    command("translate -o out.pgn", games)
    respelled = ("Date", "Result", "SetUp", "FEN", "Variant")
    for before, after in zip(rokade.read(games), rokade.read("out.pgn"), strict=True):
        kept = {
            re.sub(r"\W", "_", name): value.split()
            for name, value in before.tags.items()
            if name not in respelled
        }
        assert {name: after.tags[name].split() for name in kept} == kept
        if (variant := before.tags.get("Variant", "")) not in ("", "?"):
            assert variant in (after.tags["Variant"], after.tags.get("VariantTag"))


@pytest.mark.parametrize(
    ("line", "language"),
    [
        ("translate", "auto"),
        ("translate --to nl", "auto"),
        ("translate --to fr", "fr"),
        ("translate --to figurine --notation long", "auto"),
        ("translate --notation uci", "auto"),
        ("translate --notation numeric", "auto"),
        ("translate --notation descriptive", "auto"),
        ("select", "auto"),
    ],
)
def test_pgn_reads_back(games, line, language):
    command(line, games, "-o", "out.pgn")
    assert_same(seen("out.pgn", language=language), seen(games))


def test_a_kept_layout_reads_back(games):
    """The letters of a word that is no move, or is in a second language, have to stay."""
    command("translate --keep-layout -o out.pgn", games)
    pairs = zip(without(seen("out.pgn"), "notes"), without(seen(games), "notes"), strict=True)
    unsure = ("unreadable", "mixed-language")
    assert_same(
        *zip(*(pair for pair in pairs if (pair[1].fault or [""])[0] not in unsure), strict=True)
    )


def test_a_split_reads_back(games):
    command("translate --split 50 -o out/", games)
    assert_same(seen("out"), seen(games))


def as_printed(game):
    """A page keeps no spaces around a name, and no empty comment. It numbers a faulty game anew."""
    numbers = r"\d+\.+ " if game.fault else r"\d+\.\.\. "
    notes = re.sub(rf"\{{ \}} |{numbers}", "", " ".join(game.notes))
    return game._replace(tags=[re.findall(r'[^\s"]+', tag) for tag in game.tags], notes=notes)


@pytest.mark.parametrize("page", ["out.html", "out.docx"])
def test_a_printed_page_reads_back(games, page):
    command("translate --limit 75 --strip clocks,evals -o few.pgn", games)
    command("translate few.pgn -o", page)
    assert_same(map(as_printed, seen(page)), map(as_printed, seen("few.pgn")))


@pytest.mark.parametrize("table", TABLES)
def test_a_table_reads_back(games, table):
    command("export", games, "-o", table)
    assert_same(without(seen(table), "notes"), without(seen(games), "notes"))
    command("export -o again.parquet --columns clocks_ms,evals_cp,evals_mate", table)
    again = pq.read_table("again.parquet")
    assert again.equals(rokade.batches(games, columns=again.column_names).read_all())


@pytest.mark.parametrize("table", TABLES)
def test_a_table_with_the_text_reads_back_with_its_notes(games, table):
    command("export --with-pgn", games, "-o", table)
    assert_same(seen(table), seen(games))


def test_epd_reads_back_as_the_positions(games):
    command("export --limit 200 -o out.epd", games)
    expected = [
        (game.board(ply).fen(), game.board(ply).position_hash)
        for game in rokade.read(games, limit=200)
        if game.final_fen
        for ply in range(game.plies or "FEN" in game.tags)
    ]
    found = [(game.final_fen, game.board().position_hash) for game in rokade.read("out.epd")]
    assert_same(found, expected)


def test_the_command_writes_what_the_api_does(games):
    for table in ("out.csv", "out.jsonl"):
        command("export", games, "-o", table)
        rokade.export(games, f"api-{table}")
        assert Path(table).read_bytes() == Path(f"api-{table}").read_bytes()


@pytest.mark.parametrize("line", ["translate", "merge"])
def test_what_was_written_is_repaired_as_the_original_is(games, line):
    command(line, games, "-o", "out.pgn")
    command("repair out.pgn -o late.pgn")
    command("repair", games, "-o", "fixed.pgn")
    command(line, "fixed.pgn", "-o", "early.pgn")
    late, early = (without(seen(name), "notes") for name in ("late.pgn", "early.pgn"))
    assert_same(late, early)


@pytest.fixture(scope="module")
def tables_of(tmp_path_factory):
    made = {}

    def tables(games):
        if games not in made:
            folder = tmp_path_factory.mktemp("tables")
            made[games] = [folder / name for name in TABLES if name != "out/"]
            for table in made[games]:
                command("export", games, "-o", table)
        return made[games]

    return tables


def answers(line, sources):
    """The tags and main lines that the command writes for each source."""
    for source in sources:
        text = command(line, source).stdout
        found = rokade.read(io.StringIO(text)) if text else []
        yield [(game.tags.get("White", "?"), game.uci, game.result) for game in found]


@pytest.mark.parametrize(
    "line",
    [
        *(f"translate {options}" for options in FILTERS),
        "merge --sort date,round",
        "merge --sort=-white_elo,white,plies",
    ],
)
def test_a_table_gives_the_same_answer(collection, tables_of, line, request):
    expected, *others = answers(line, [collection, *tables_of(collection)])
    assert expected or request.config.getoption("--games")
    for found in others:
        assert_same(found, expected)


def test_a_table_gives_the_same_tree(games, tables_of):
    trees = {command("tree --depth 3", source).stdout for source in [games, *tables_of(games)]}
    assert len(trees) == 1


def among_neighbours(games):
    names = [saved(text.encode("cp1252"), name) for name, text in NEIGHBOURS.items()]
    return [*names, games, *reversed(names)]


@pytest.mark.parametrize(
    ("line", "output"),
    [
        ("translate -o", "pgn"),
        ("select -o", "pgn"),
        ("repair -o", "pgn"),
        ("validate --valid-to", "pgn"),
        ("export -o", "csv"),
    ],
)
def test_several_files_give_what_each_gives_alone(games, line, output):
    files = among_neighbours(games)
    alone = {}
    for place, file in enumerate(dict.fromkeys(files)):
        command(line, f"{place}.{output}", file)
        alone[file] = seen(f"{place}.{output}") if os.path.getsize(f"{place}.{output}") else []
    command(line, f"all.{output}", *files)
    assert_same(seen(f"all.{output}"), [game for file in files for game in alone[file]])


def test_valid_and_invalid_games_are_parted_as_they_are(games):
    files = among_neighbours(games)
    command("validate --valid-to good.pgn --invalid-to bad.pgn", *files)
    parted = seen("good.pgn", *["bad.pgn"] * bool(os.path.getsize("bad.pgn")))
    pairs = zip(rokade.read(files), seen(*files), strict=True)
    expected = [game for _, game in sorted(pairs, key=lambda pair: not pair[0].valid)]
    assert_same(parted, expected)


def test_merge_invents_no_game(games):
    """Where copies are joined, the one that stays has the fullest names."""
    files = list(dict.fromkeys(among_neighbours(games)))
    command("merge --duplicates-to copies.pgn -o out.pgn", *files)
    written = seen("out.pgn", *["copies.pgn"] * bool(os.path.getsize("copies.pgn")))
    expected = seen(*files)
    lines = [sorted((game.moves, game.fault or ()) for game in run) for run in (written, expected)]
    assert_same(*lines)
    names = [
        {(tuple(game.moves), tag) for game in run for tag in game.tags if tag.startswith("[White ")}
        for run in (written, expected)
    ]
    assert names[0] <= names[1]


@pytest.mark.parametrize("line", ["repair", "translate --keep-layout"])
def test_a_folder_gets_each_file_back(games, line):
    files = list(dict.fromkeys(among_neighbours(games)))
    command(line, *files, "-o", "out/")
    for file in map(Path, files):
        [back] = Path("out").glob(f"{file.name}*")  # a table comes back as PGN
        command(line, file, "-o", f"alone-{back.name}")
        assert seen(back) == seen(f"alone-{back.name}")


def checked(path):
    """No other program knows the variants that Rokade does not."""
    return [game for game in rokade.read(path) if game.valid is not None]


class _MainLines(chess.pgn.BaseVisitor):
    def begin_game(self):
        self.moves, self.depth, self.errors = [], 0, []

    def begin_variation(self):
        self.depth += 1

    def end_variation(self):
        self.depth -= 1

    def visit_move(self, board, move):
        self.moves += [] if self.depth else [board.uci(move)]

    def handle_error(self, error):
        self.errors.append(str(error))

    def result(self):
        return self


_IN_PYTHON_CHESS = {}  # it is slow, and several commands write the same text


def in_python_chess(path):
    key = hashlib.sha256(Path(path).read_bytes()).digest()
    if key not in _IN_PYTHON_CHESS:
        with open(path, encoding="utf-8") as file:
            found = list(iter(lambda: chess.pgn.read_game(file, Visitor=_MainLines), None))
        _IN_PYTHON_CHESS[key] = [
            (game.moves, game.errors)
            for game in found
            if not any("unsupported variant" in error for error in game.errors)
        ]
    return _IN_PYTHON_CHESS[key]


@pytest.mark.parametrize("line", [*WRITE_PGN, "tree --depth 4"])
def test_python_chess_reads_the_same_games(games, line):
    command(line, games, "-o", "out.pgn")
    expected = [(game.uci, []) for game in checked("out.pgn")]
    assert_same(in_python_chess("out.pgn"), expected)


@pytest.mark.needs_programs
@pytest.mark.parametrize("line", [*WRITE_PGN, "tree --depth 4"])
def test_pgn_extract_reads_the_same_games(games, line):
    """It plays no variant but Chess960."""
    variants = ["--variant", "standard,chess960"] * (not line.startswith("tree"))
    command(line, games, *variants, "-o", "out.pgn")
    options = ["--quiet", "-s", "-w100000", "-C", "-N", "-V", "--nomovenumbers", "--nochecks"]
    done = subprocess.run([program("pgn-extract"), *options, "out.pgn"], capture_output=True)
    texts = re.findall(r"(?m)^([^\[\n].*)$", done.stdout.decode(errors="replace"))
    expected = [
        [*(move.rstrip("+#") for move in game.san), game.result] for game in checked("out.pgn")
    ]
    assert_same([text.split() for text in texts], expected)
