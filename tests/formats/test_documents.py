import zipfile
from pathlib import Path

import docx
import pytest

import rokade
from helpers import FIXTURES, saved, zipped
from rokade import limits

# Only the emphasis says that 2...Pc6 was played, and not 2...d6.
RUNS = [("1.e4 e5 2.Pf3", True), (" 2...d6 3.d4 ", False), ("2...Pc6", True), (" 3.d4 exd4", False)]
PLAYED = ["e4", "e5", "Nf3", "Nc6"]


def word_file(runs, name="a.docx"):
    document = docx.Document()
    document.add_heading("Speler A – Speler B")
    paragraph = document.add_paragraph()
    for text, is_bold in runs:
        for part in (text[:-2], text[-2:]):  # Word cuts runs anywhere
            paragraph.add_run(part).bold = is_bold
    document.save(name)
    return name


def page(main, side="{}", runs=RUNS):
    return "".join((main if is_main else side).format(text) for text, is_main in runs)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", page("**{}**")),
        ("a.md", "\ufeff# Titel\r\n\r\n> " + page("__{}__")),
        ("a.md", page("<b>{}</b>")),
        ("a.txt", page("**{}**")),
        ("a.HTM", page("<STRONG>{}</STRONG>")),
        ("a.html", "<b style='font-weight:normal'>" + page("<span style='font-weight: 700'>{}</span>")),
        ("a.html", "<div class=post>" + page("<span class='m m{0[0]}0'>{0}</span>", "<span>{}</span>")),
        ("a.html", page("{}", "<i>{}</i>")),
        ("a.html", "<style>p{}</style><![if x]><nav>1.d4 d5</nav>" + page("<b>{}</b>") + "<a b <c"),
        ("a.html", "<b>1.e4</b><b>e5</b><b>2.</b><b><img alt=P>f3</b><sup>1</sup> <b>&#9822;c6</b>"),
        ("a.html", "<table><tr><td>1.<td>e4<td>e5<tr><td>2.<td>Pf3<td>Pc6</table>"),
        ("a.html", "<p>Het ging zo.<ol><li>e4 e5 Heel gewoontjes.<li>Pf3 Pc6</ol>"),
        ("a.html", '<p>Zie:<pre>[Event "a"]\n\n1. e4 e5 2. Nf3 Nc6 *</pre>'),
        ("a.md", '```pgn\n[Event "a"]\n\n1. e4 e5 2. Nf3 Nc6 *\n```'),
        ("a.md", "1. e4 e5\n2. Pf3 Pc6\n"),
        ("a.html", ("<p>Scène</p>" + page("<b>{}</b>")).encode("cp1252")),
        ("a.html", page("<b>{}</b>").encode("utf-16")),
    ],
)  # fmt: skip
def test_each_form_gives_the_same_game(name, text):
    [game] = rokade.read(saved(text, name))
    assert (game.valid, game.san) == (True, PLAYED)


def test_a_word_file():
    [game] = rokade.read(word_file(RUNS))
    assert (game.san, game.tags["White"]) == (PLAYED, "Speler A")


def test_word_keeps_the_move_numbers_in_a_list():
    document = docx.Document()
    document.add_paragraph("e4 e5", "List Number")
    document.add_paragraph("Een open partij dus.")
    document.add_paragraph("Pf3 Pc6", "List Number")
    document.save("a.docx")
    assert [game.san for game in rokade.read("a.docx")] == [PLAYED]


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("a.html", "<p>é &amp; x\n<p>\n  <b>1.e4 e5</b> héél goed  <b>2.Lc5</b>", (3, 34)),
        ("a.md", "# é\n\n> **1.e4** h&eacute;el goed\n> **e5 2.Lc5**", (4, 10)),
    ],
)
def test_a_fault_has_its_place_in_the_source(name, text, place):
    fault = next(rokade.read(saved(text, name))).diagnostics[-1]
    assert (fault.code, (fault.line, fault.column)) == ("illegal-move", place)


def test_keep_layout_changes_the_moves_in_the_source(run):
    source = (FIXTURES / "verslag.html").read_text().replace("2.Pf3", "2.&#9816;<u>f3</u>")
    result = run("translate", "--keep-layout", saved(source, "a.html"))
    for dutch, english in [
        ("&#9816;<u>f3", "Nf3<u>"),
        ("Pd5", "Nd5#"),
        *zip("LPD", "BNQ", strict=True),
    ]:
        source = source.replace(f".{dutch}", f".{english}").replace(f" {dutch}g", f" {english}g")
    assert result.stdout == source.replace("Lxd1", "Bxd1")


@pytest.mark.parametrize("output", ["out.docx", "out.txt"])
def test_keep_layout_of_a_word_file(output, run):
    run("translate", "--keep-layout", word_file(RUNS), "-o", output)
    text = Path(output).read_text() if "txt" in output else docx.Document(output).paragraphs[1].text
    assert "2.Nf3 2...d6 3.d4 2...Nc6" in text


@pytest.mark.parametrize("to_pgn", [False, True])
@pytest.mark.parametrize("suffix", [".docx", ".html", ".md"])
def test_repair_writes_the_same_form_or_pgn(suffix, to_pgn):
    runs = [(text.replace("Pc6", "Pcó"), is_bold) for text, is_bold in runs_with_more()]
    name = "a" + suffix
    text = page("**{}**" if suffix == ".md" else "<b>{}</b>", runs=runs)
    out = "out" + (".pgn" if to_pgn else suffix)
    rokade.repair(word_file(runs) if suffix == ".docx" else saved(text, name), out)
    [game] = rokade.read(out)
    assert (game.valid, game.san) == (True, [*PLAYED, "Bb5"])


def runs_with_more():
    return [*RUNS, (" kan ook. ", False), ("3.Lb5", True)]


def test_a_folder_is_searched_for_texts():
    Path("d").mkdir()
    for name in ("a.txt", "b.md", "c.html", "~$e.docx", "f.css"):
        saved("1. e4 e5", f"d/{name}")
    word_file(RUNS, "d/e.docx")
    assert [game.source[2:] for game in rokade.read("d")] == ["a.txt", "b.md", "c.html", "e.docx"]
    saved("1. d4", "d/g.pgn")
    assert [game.source[2] for game in rokade.read("d")] == list("abceg")
    assert [game.plies for game in rokade.read(zipped({"a.html": "<p>1. e4"}))] == [1]


def test_limits_and_damage(monkeypatch, run):
    monkeypatch.setattr(limits, "MAX_DOCUMENT_SIZE", 1 << 20)
    with zipfile.ZipFile("big.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * (2 << 20))
    for name in ("big.docx", saved(" " * (2 << 20), "big.html")):
        assert "larger than the limit" in run("validate", name).stderr
    result = run("validate", saved("1. e4", "old.docx"))
    assert (result.exit_code, "is damaged" in result.stderr) == (2, True)
