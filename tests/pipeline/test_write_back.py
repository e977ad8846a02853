"""Files that are given back in their own form."""

import json
from pathlib import Path

import pytest

import rokade
from helpers import packed, saved, zipped

SLIP = "Zoë - Bravo\n1. e4 e5 2. Pf3 Pc6 3. Lb6 a6 4. La4 Pf6 1-0\n"
MENDED = SLIP.replace("Lb6", "Lb5 {repaired: was Lb6}")


def files_in(root):
    return sorted(str(path.relative_to(root)) for path in Path(root).rglob("*") if path.is_file())


def test_repair_gives_each_file_back_in_a_folder(run):
    Path("in/round").mkdir(parents=True)
    saved(SLIP.encode("cp1252"), "in/round/a.txt")
    saved(packed(SLIP.encode(), "gz"), "in/b.pgn.gz")
    saved(f"<p>{SLIP}</p>", "in/c.html")
    saved('White,moves\nA,"1. e4 e5 2. Pf3 Pc6 3. Lb6 a6 4. La4"\nB,\nC,1. d4\n', "in/d.csv")
    zipped({"x/e.txt": SLIP, "../../f.txt": SLIP}, "in/old.zip")
    result = run("repair", "in", "-o", "fixed/")
    assert (result.exit_code, files_in("fixed")) == (
        0,
        ["b.pgn.gz", "c.html", "d.csv.pgn", "old/f.txt", "old/x/e.txt", "round/a.txt"],
    )
    assert Path("fixed/round/a.txt").read_bytes() == MENDED.encode("cp1252")
    assert Path("fixed/c.html").read_text() == f"<p>{MENDED}</p>"
    assert (rokade.validate("fixed").valid, rokade.validate("in").games) == (7, 7)


def test_files_of_one_name_keep_their_folders(run):
    for folder in "ab":
        Path(folder).mkdir()
        saved(SLIP, f"{folder}/1.txt")
    assert run("repair", "a", "b", "-o", "fixed/").exit_code == 0
    assert files_in("fixed") == ["a/1.txt", "b/1.txt"]


def test_a_folder_never_overwrites_its_inputs(run):
    result = run("repair", saved(SLIP, "a.txt"), "-o", "./")
    assert (result.exit_code, Path("a.txt").read_text()) == (2, SLIP)


def test_a_damaged_file_replaces_none(run):
    Path("fixed").mkdir()
    saved("old", "fixed/a.pgn.gz")
    saved(packed(b'[White "A"]\n\n1. e4 *\n\n' * 9000, "gz")[:-30], "a.pgn.gz")
    result = run("repair", "a.pgn.gz", saved(SLIP, "b.txt"), "-o", "fixed/")
    assert (result.exit_code, Path("fixed/a.pgn.gz").read_text()) == (2, "old")
    assert Path("fixed/b.txt").read_text() == MENDED


def test_kept_layouts_are_joined_only_if_no_game_changes(run):
    first, second = saved("1. e4 e5 2. Pf3", "a.txt"), saved("1. d4 d5 0-1\n", "b.txt")
    assert (
        run("translate", "--keep-layout", first, second).stdout
        == "1. e4 e5 2. Nf3\n\n1. d4 d5 0-1\n"
    )
    saved("1. e4 e5 1-0\n\nDelta - Echo 1-0 reglementair\n", first)
    saved('1. d4 d5 0-1\n\n[White "A"]\n\n1. c4 *\n', second)
    result = run("translate", "--keep-layout", first, second, "-o", "c.txt")
    assert result.exit_code == 2 and "would run on into b.txt" in result.stderr
    assert not Path("c.txt").exists()


@pytest.mark.parametrize("line", ["repair -o", "validate --valid-to"])
def test_files_in_several_encodings_are_joined_as_utf8(run, line):
    names = {"cp1252": "Zoë Müller", "cp1251": "Михаил Ботвинник", "utf-16": "Łukasz"}
    files = [
        saved(f'[White "{name}"]\n\n1. e4 *\n'.encode(encoding), f"{encoding}.pgn")
        for encoding, name in names.items()
    ]
    run(*line.split(), "all.pgn", *files)
    assert [game.tags["White"] for game in rokade.read("all.pgn")] == list(names.values())


@pytest.mark.parametrize("text", [SLIP, f"<pre>{SLIP}</pre>"])
def test_a_kept_layout_leaves_a_faulty_game_in_one_language(run, text):
    name = saved(text, "a.html" if "<" in text else "a.txt")
    expected = text.replace("Pf", "Nf").replace("Pc", "Nc").replace(" L", " B")
    assert run("translate", "--keep-layout", name).stdout == expected


def test_a_table_has_no_layout_to_keep(run):
    name = saved("white,result,moves\nA,remise,e4 e5\nC,0-1,d4\n", "a.csv")
    assert run("translate", "--keep-layout", name).stdout == run("translate", name).stdout


@pytest.mark.parametrize("page", ["a.html", "a.docx"])
def test_a_faulty_game_in_print_is_repaired_as_pgn(run, page):
    run("translate", saved(SLIP), "-o", page)
    assert run("repair", page, "-o", "b.pgn").exit_code == 0
    assert next(rokade.read("b.pgn")).san[4:6] == ["Bb5", "a6"]
    assert "cannot be changed where it stands" in run("repair", page, "-o", "fixed/").stdout


def test_every_row_of_a_table_is_repaired_in_its_place(run):
    rows = ["1. e4 e5 2. Pf3 Pc6 3. Lb6 a6 4. La4", "1. d4", rokade.parse(SLIP).pgn()] * 3
    saved(
        "\n".join(json.dumps({"round": place, "pgn": row}) for place, row in enumerate(rows)),
        "a.jsonl",
    )
    assert run("repair", "a.jsonl", "-o", "b.pgn").exit_code == 0
    found = [(game.tags["Round"], game.plies) for game in rokade.read("b.pgn")]
    assert found == list(zip("012345678", [7, 1, 8] * 3, strict=True))


def test_games_in_their_own_layout_are_not_written_to_run_on():
    forfeit, typed = rokade.parse('[White "A"]\n[Result "1-0"]\n'), rokade.parse("1. d4 d5 0-1")
    assert rokade.write([typed, forfeit], "a.pgn", keep_layout=True) == 2
    assert [game.result for game in rokade.read("a.pgn")] == ["0-1", "1-0"]
    with pytest.raises(ValueError, match="game 1 would run on"):
        rokade.write([forfeit, typed], "a.pgn", keep_layout=True)
