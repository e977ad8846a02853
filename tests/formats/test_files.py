import io
import random
import re
import zipfile
from collections import Counter
from pathlib import Path

import pytest
import zstandard

import oracle
import rokade
from helpers import CLUB, games_of, packed, saved, zipped
from rokade.game.model.block import SMALL_BLOCK

TEXT = CLUB.read_text(encoding="utf-8")
SKIPPABLE_FRAME = b"\x50\x2a\x4d\x18\x04\0\0\0size"


def contents(games):
    return [(game.line, game.tags, game.san, game.diagnostics) for game in games]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"]
)
def test_encodings_and_line_ends(encoding, line_end, run):
    data = TEXT.replace("\n", line_end).encode(encoding)
    assert contents(games_of(data)) == contents(rokade.read(CLUB))
    assert run("translate", "--to", "nl", "--keep-layout", "games.pgn").stdout_bytes == data


@pytest.mark.parametrize("size", range(SMALL_BLOCK - 1, SMALL_BLOCK + 2))
@pytest.mark.parametrize("head", [b"", b"\xef\xbb\xbf", b"Caf\xe9\n\n"])
def test_a_small_file_is_read_as_a_stream_is(head, size):
    data = (head + TEXT.encode()).ljust(size - 8) + b"\n1. d4 *"
    games = games_of(data)
    assert games[-1].san == ["d4"]
    assert contents(games) == contents(rokade.read(io.BytesIO(data)))


def test_joined_files_mix_encodings():
    games = games_of(TEXT.encode("cp1252") + TEXT.encode("utf-8-sig") + TEXT.encode("cp1252"))
    assert [game.tags["Site"] for game in games[::4]] == ["Café Het Paard"] * 3


def test_named_encoding():
    (game,) = games_of('[White "Белые"]\n1. e4 *'.encode("cp1251"), encoding="cp1251")
    assert game.tags["White"] == "Белые"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_columns_count_characters(encoding):
    (game,) = games_of("1. e4 {één ½} e9".encode(encoding))
    assert (game.diagnostics[0].line, game.diagnostics[0].column) == (1, 15)


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_archives_of_several_frames(suffix):
    data = (SKIPPABLE_FRAME if suffix == "zst" else b"") + packed(TEXT.encode(), suffix) * 2
    assert rokade.validate(saved(data, f"games.pgn.{suffix}")).valid == 8


def test_folders_and_zip_files():
    Path("club/old").mkdir(parents=True)
    saved(TEXT, "club/A.PGN")
    saved("notes", "club/notes.doc")
    with zipfile.ZipFile("club/old/b.zip", "w") as archive:
        archive.writestr("one.pgn", TEXT)
        archive.writestr("two.pgn", TEXT)
    sources = Counter(game.source for game in rokade.read("club"))
    assert sources == {"club/A.PGN": 4, "club/old/b.zip/one.pgn": 4, "club/old/b.zip/two.pgn": 4}


@pytest.mark.parametrize("suffix", ["gz", "xz", "zst"])
def test_cut_off_archive(suffix, run):
    text = oracle.collection(300).encode()
    data = packed(text, suffix)
    whole = run("validate", "--format", "jsonl", saved(data, f"games.{suffix}")).stdout
    result = run("validate", "--format", "jsonl", saved(data[:-3000], f"games.{suffix}"))
    assert (result.exit_code, "cut off or damaged" in result.stderr) == (2, True)
    assert whole.startswith(result.stdout) and result.stdout.count("\n") > 100


@pytest.mark.parametrize(
    "data",
    [
        b"%PDF-1.4\n1 0 obj\n",
        b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
        random.Random(1).randbytes(9000),
    ],
    ids=["pdf", "word", "noise"],
)
def test_binary_file_gets_one_line(data, run):
    result = run("validate", saved(data))
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_each_member_draws_its_own_lots():
    archive = zipped({f"{number}.pgn": "1. e4 *" for number in range(1000)})
    assert 430 < len(list(rokade.read(archive, sample=0.5))) < 570


def test_a_bad_member_is_named_and_costs_no_other(run):
    inner = Path(zipped({"deep.pgn": TEXT}, "inner.zip")).read_bytes()
    members = {
        "a.txt": "%PDF-1.4\n",
        "b.pgn": "1. e4 e5 *",
        "c.pgn": "1. d4 *",
        "d.pgn.gz": packed(b"1. c4 *", "gz"),
        "e.zip": inner,
    }
    data = Path(zipped(members)).read_bytes().replace(b"e4 e5", b"e4 e6")
    result = run("validate", saved(data, "games.zip"))
    assert result.exit_code == 2
    assert "games.zip/a.txt: error: is not a text" in result.stderr
    assert "games.zip/b.pgn: error: is cut off or damaged" in result.stderr
    assert "6 games: 6 valid" in result.stderr


def test_a_zip_method_that_cannot_be_unpacked(run):
    data = bytearray(Path(zipped({"a.pgn": "1. e4 *"})).read_bytes())
    data[8] = data[data.index(b"PK\x01\x02") + 10] = 9  # Deflate64
    assert "cannot unpack" in run("validate", saved(data, "games.zip")).stderr


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz"])
@pytest.mark.parametrize("place", [0, 1, 40])
def test_a_damaged_later_stream_is_reported(suffix, place, run):
    stream = packed(TEXT.encode(), suffix)
    damaged = bytearray(stream)
    damaged[place] ^= 0xFF
    result = run("validate", saved(stream + damaged + stream, f"games.pgn.{suffix}"))
    assert (result.exit_code, "damaged" in result.stderr) == (2, True)


def test_padding_between_xz_streams():
    stream = packed(TEXT.encode(), "xz")
    assert rokade.validate(saved(bytes(4).join([stream] * 3) + bytes(8), "a.pgn.xz")).valid == 12


@pytest.mark.parametrize("suffix", ["zst", "gz", "bz2", "xz"])
def test_a_compressed_table_or_archive(suffix):
    rokade.export(saved(TEXT), "a.parquet")
    for name in ("a.parquet", zipped({"a.pgn": TEXT})):
        path = saved(packed(Path(name).read_bytes(), suffix), f"{name}.{suffix}")
        assert rokade.validate(path).valid == 4
        with open(path, "rb", buffering=0) as raw:
            assert rokade.validate(raw).valid == 4


def test_the_longest_zstd_window():
    settings = zstandard.ZstdCompressionParameters.from_level(1, window_log=31)
    packer = zstandard.ZstdCompressor(compression_params=settings).compressobj()
    data = packer.compress(TEXT.encode()) + packer.flush()
    assert rokade.validate(saved(data, "games.pgn.zst")).valid == 4


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("utf-8", "utf-16"),
        ("cp1252", "utf-16-le"),
        ("utf-8", "utf-16-be"),
        ("utf-16", "utf-8"),
        ("utf-16-le", "marked"),
    ],
)
def test_a_change_of_encoding_is_an_error_with_its_place(first, second, run):
    head = TEXT.encode(first)
    tail = f"\ufeff{TEXT}".encode("utf-16-be") if second == "marked" else TEXT.encode(second)
    result = run("validate", saved(head + tail))
    assert (result.exit_code, "4 games: 4 valid" in result.stderr) == (2, True)
    assert len(head) - int(re.search(r"byte (\d+)", result.stderr)[1]) in (0, 1)


@pytest.mark.parametrize("comment", ["Weiß…", "„Weiß“ führt", "é"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_text_that_nearly_fits_both_encodings(comment, encoding):
    (game,) = games_of(f'[White "{comment}"]\n1. e4 *'.encode(encoding))
    assert game.tags["White"] == comment


def test_links_are_followed_once_and_clutter_is_skipped():
    for folder in ("club/old", "elsewhere", "club/__MACOSX"):
        Path(folder).mkdir(parents=True)
        saved("1. e4 *", f"{folder}/a.pgn")
        saved(b"\0\x05\x16\x07\0\x02", f"{folder}/._a.pgn")
    zipped({"x/__MACOSX/b.pgn": b"\0", "x/._b.pgn": b"\0", "x/b.pgn": "1. e4 *"}, "club/z.zip")
    for link, target in {"a-link": "old", "loop": ".", "more": "../elsewhere"}.items():
        Path("club", link).symlink_to(target)
    assert [game.source for game in rokade.read("club")] == [
        "club/z.zip/x/b.pgn",
        "club/old/a.pgn",
        "club/more/a.pgn",
    ]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Таль, Михаил", "Іванчук"]),
        ("cp1250", ["Dvořák, Jiří", "Němec"]),
        ("cp1250", ["Świercz", "Wałęsa"]),
        ("cp1250", ["Gligorić", "Ljubojević"]),
        ("cp1254", ["Yılmaz, Mustafa", "Erdoğmuş"]),
        ("cp1252", ["Sørensen", "Ståhlberg"]),
        ("cp1252", ["Friðrik", "Guðmundur"]),
        ("cp1252", ["Genève", "Liège"]),
        ("cp1252", ["Malmö", "³"]),
        ("cp1252", ["René – Els", "½–½"]),
        ("cp1252", ["½–½", "A – B"]),
        ("cp1252", ["à la", "à la"]),
        *(("cp1252", [name, "A"]) for name in ("Scène", "Peña", "Niccolò", "João", "à", "Irã")),
    ],
)
def test_eight_bit_files(encoding, names, run):
    data = "".join(f'[White "{name}"]\n\n1. Nf3 *\n\n' for name in names).encode(encoding)
    assert [game.tags["White"] for game in games_of(data)] == names
    assert run(
        "translate", "--keep-layout", "--to", "nl", "games.pgn"
    ).stdout_bytes == data.replace(b"Nf3", b"Pf3")
    assert rokade.batches("games.pgn").read_all()["offset"][1].as_py() == data.rindex(b"[White")


def test_each_game_of_joined_files_is_written_back_in_its_own_encoding(run):
    data = TEXT.encode("cp1252") + TEXT.encode() + TEXT.encode("cp1252")
    assert run("translate", "--to", "nl", "--keep-layout", saved(data)).stdout_bytes == data
