"""Pages as sites and programs make them: the whole record, and nothing from around the game."""

import io
import json
from email.message import EmailMessage
from urllib.parse import quote

import docx
import openpyxl
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from reportlab.pdfgen.canvas import Canvas

import rokade
from helpers import saved, zipped

MOVES = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5#"
SAN = [word for word in MOVES.split() if not word[0].isdigit()]
PGN = f'[White "Alfa"]\n[Black "Bravo"]\n[Result "1-0"]\n\n{MOVES} 1-0'
ARTICLE = f"<h2>Alfa - Bravo</h2><p>{MOVES} 1-0</p>"


def only_game(name):
    [game] = rokade.read(name)
    assert (game.san, game.valid, game.result) == (SAN, True, "1-0")
    assert (game.tags["White"], game.tags["Black"]) == ("Alfa", "Bravo")
    return game


VIEWERS = {
    "a script": f"<script>show({{pgn: {json.dumps(PGN)}, theme: 'grey'}})</script>",
    "added strings": f"<script>x = {' + '.join(map(json.dumps, PGN.splitlines(True)))}</script>",
    "listed lines": f"<script>x = {json.dumps(PGN.splitlines())}.join('\\n')</script>",
    "a template": f"<script>x = `{PGN}`</script>",
    "a textarea": f'<textarea style="display:none">{PGN}</textarea>',
    "a hidden element": f"<div hidden>{PGN}</div>",
    "an attribute": f"<div data-pgn='{PGN}'></div>",
    "an address": f'<iframe src="/board.html?size=3&pgn={quote(PGN)}"></iframe>',
    "WordPress": f"<p>[pgn height=300]<br>{PGN.replace(chr(10), '<br>')}<br>[/pgn]</p>",
    "only moves": f"<h2>Alfa - Bravo</h2><script>show('{MOVES} 1-0')</script>",
}


@pytest.mark.parametrize("viewer", VIEWERS)
@pytest.mark.parametrize("printed", ["", ARTICLE])
def test_a_viewers_game_comes_out_once(viewer, printed):
    game = only_game(saved(f"<p>Welcome.</p>{VIEWERS[viewer]}{printed}<p>See you.</p>", "a.html"))
    assert "See you" not in game.pgn()


@pytest.mark.parametrize(
    "text",
    [
        f"{{{{< pgn >}}}}\n{PGN}\n{{{{< /pgn >}}}}",
        "\\[pgn\\]\n" + PGN.replace("[", "\\[").replace("]", "\\]") + "\n\\[/pgn\\]",
        f"<Board pgn={{`{PGN}`}} />",
        f"```pgn\n{PGN}\n```",
    ],
)
def test_shortcodes(text):
    only_game(saved(f"Look at this.\n\n{text}\n\nThat was all.\n", "post.mdx"))


def test_two_games_with_the_same_moves_stay_two():
    text = f"<pre>{PGN}\n\n{PGN.replace('Alfa', 'A')}\n\n{PGN}</pre>"
    assert [game.tags["White"] for game in rokade.read(saved(text, "a.html"))] == [
        "Alfa",
        "A",
        "Alfa",
    ]


def test_furniture_stays_out():
    page = (
        '<title>Club</title><meta property="article:published_time" content="2023-05-06T10:00">'
        "<header>Menu MENU</header><nav>Home MENU</nav><article><h2>Alfa - Bravo</h2>"
        f"<p>{MOVES.partition('5.')[0]}</p><aside>Become a member MENU</aside>"
        f"<p>5.{MOVES.partition('5.')[2]} 1-0</p></article>"
        '<ol class="commentlist"><li>Why not 5... dxe5 6. Qxg4 Nf6? MENU</ol><footer>MENU 1999</footer>'
    )
    game = only_game(saved(page, "a.html"))
    assert game.tags["Date"] == "2023.??.??" and "MENU" not in game.pgn()


def test_front_matter_gives_the_year_and_is_no_comment():
    text = f"---\ntitle: Alfa - Bravo\ndate: 2021-03-04\nlayout: post\n---\n\nA nice trap.\n\n{MOVES}\n"
    game = only_game(saved(text, "post.md"))
    assert game.tags["Date"] == "2021.??.??" and "layout" not in game.pgn()


def test_a_picture_of_an_unknown_piece_is_a_fault():
    known, unknown = (
        next(rokade.read(saved(f'<p>1. e4 e5 2. <img src="/p/{name}.png">f3 d6 *', "a.html")))
        for name in ("wN", "7")
    )
    assert (known.san[2], unknown.valid) == ("Nf3", False)


def test_wikitext():
    moves = MOVES.replace("e4", "[[King's Pawn Game|e4]]").replace("Bxd1", "Bxd1{{chesspunc|??}}")
    only_game(
        saved(
            f"{{{{Infobox|a=b}}}}\n== Alfa - Bravo ==\n\n'''{moves}'''<ref>1. d4</ref>\n", "a.wiki"
        )
    )


def test_mhtml():
    message = EmailMessage()
    message.set_content(f"<p>Één partij.</p>{ARTICLE}", "html", "cp1252", "quoted-printable")
    message.make_related()
    only_game(saved(bytes(message), "a.mhtml"))


def test_epub_follows_the_spine():
    first, _, rest = ARTICLE.partition("5.")
    package = (
        '<package xmlns="x"><manifest><item id="a" href="a%20a.xhtml"/><item id="b" href="b.xhtml"/>'
        '</manifest><spine><itemref idref="b"/><itemref idref="a"/></spine></package>'
    )
    members = {
        "META-INF/container.xml": '<c xmlns="x"><rootfile full-path="book/p.opf"/></c>',
        "book/p.opf": package,
        "book/a a.xhtml": f"<p>5.{rest}",
        "book/b.xhtml": f"{first}</p>",
    }
    zipped(members, "a.epub")
    only_game("a.epub")


def test_open_document():
    content = (
        '<d xmlns="o" xmlns:t="t"><style t:name="S"><text-properties t:text-line-through-style="solid"/>'
        '</style><body><t:h>Alfa - Bravo</t:h><t:p>1. <t:span t:style-name="S">d4</t:span><t:s/>e4'
        "<t:note><t:note-citation>1</t:note-citation><t:note-body><t:p>As always.</t:p></t:note-body>"
        f"</t:note>{MOVES[5:]}</t:p></body></d>"
    )
    zipped({"content.xml": content}, "a.odt")
    assert "1. e4 {As always.}" in only_game("a.odt").pgn()


def test_word_with_a_footnote_a_figurine_font_and_a_struck_move():
    document = docx.Document()
    document.add_heading("Alfa - Bravo")
    paragraph = document.add_paragraph("1. e4")
    paragraph.add_run()._r.append(parse_xml(f'<w:footnoteReference {nsdecls("w")} w:id="2"/>'))
    paragraph.add_run(" e5 2. ")
    paragraph.add_run("f4 ").font.strike = True
    paragraph.add_run("¤").font.name = "FigurineCB AriesSP"
    paragraph.add_run(MOVES.partition("2. N")[2])
    note = "<w:footnote w:id='2'><w:p><w:r><w:t>As always.</w:t></w:r></w:p></w:footnote>"
    notes = f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes, document.part.package)
    document.part.relate_to(part, "footnotes")
    document.save("a.docx")
    assert "1. e4 {As always.}" in only_game("a.docx").pgn()


def test_excel():
    book = openpyxl.Workbook()
    book.active.append(["Notes", "to self"])
    sheet = book.create_sheet()
    for row in (["Club games"], ["White", "Black", "Moves"], ["Alfa", "Bravo", MOVES]):
        sheet.append(row)
    book.save("a.xlsx")
    only_game("a.xlsx")


def pdf_of(*pages):
    """Each page is two columns, which are drawn row by row as some programs do."""
    file = io.BytesIO()
    canvas = Canvas(file)
    for number, columns in enumerate(pages, 1):
        canvas.setFontSize(9)
        canvas.drawString(60, 800, "The Club Magazine")
        canvas.drawString(290, 40, str(number))
        for row in range(max(map(len, columns))):
            for left, column in zip((60, 290), columns, strict=True):
                canvas.drawString(left, 700 - 11 * row, "".join(column[row : row + 1]))
        canvas.showPage()
    canvas.save()
    return saved(file.getvalue(), "a.pdf")


FILL = [
    "The evening began as quietly as any other one,",
    "and nobody had thought of what would follow it.",
]
FIRST_PAGE = (
    [
        *FILL,
        "Alfa - Bravo",
        "1. e4 e5 2. Nf3 d6",
        "This is solid, if a little passive, and it has been de-",
    ],
    ["fended by many a champion in the years that passed.", "3. Bc4 Bg4 4. Nc3 g6", *FILL],
)


def test_pdf_in_two_columns():
    game = only_game(pdf_of(FIRST_PAGE, (["5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0"], [])))
    assert "defended" in game.pgn() and "Magazine" not in game.pgn()


def test_a_fault_in_a_pdf_names_its_page(run):
    name = pdf_of(FIRST_PAGE, (["5. Nxe5 Bxd1 6. Bxf8+ Ke7 7. Nd5# 1-0"], []))
    assert "error[illegal-move]: page 2: 6. Bxf8+" in run("validate", name).stdout


def test_a_scan_says_so(run):
    canvas = Canvas("scan.pdf")
    canvas.rect(10, 10, 50, 50)
    canvas.save()
    result = run("validate", "scan.pdf")
    assert (result.exit_code, "scan without text" in result.stderr) == (2, True)


@pytest.mark.parametrize("suffix", ["pdf", "odt", "epub", "xlsx", "mhtml"])
def test_a_damaged_document(run, suffix):
    result = run("validate", saved("1. e4 e5", f"a.{suffix}"))
    assert (result.exit_code, "is damaged" in result.stderr) == (2, True)
