"""However a document stores its text, it gives the games of its plain form."""

import io

import pytest
from hypothesis import given, settings, strategies as st
from reportlab.pdfgen.canvas import Canvas

import rokade
from helpers import saved, zipped

ROWS = ["e4 e5", "Nf3 d6", "Bc4 Bg4", "Nc3 g6", "Nxe5 Bxd1", "Bxf7+ Ke7", "Nd5# 1-0"]
NUMBERED = [f"{number}. {row}" for number, row in enumerate(ROWS, 1)]
MOVES = " ".join(NUMBERED)


def games_in(name):
    games = [(game.pgn(), [fault.code for fault in game.diagnostics]) for game in rokade.read(name)]
    assert games
    return games


# PDF

WIDTH, HEIGHT = 600, 840
FILL = [
    "The evening began as quietly as any other one,",
    "and nobody thought of what would follow it.",
]
PAGES = [
    ([*FILL, "Alfa - Bravo", " ".join(NUMBERED[:2]), FILL[0]], [FILL[1], " ".join(NUMBERED[2:4]), *FILL]),
    ([" ".join(NUMBERED[4:6])], []),
    (NUMBERED[6:], []),
]  # fmt: skip


def turn(canvas, turns):
    canvas.translate(*[(0, 0), (HEIGHT, 0), (WIDTH, HEIGHT), (0, WIDTH)][turns])
    canvas.rotate(90 * turns)


def draw_words(canvas, left, bottom, text):
    """Each by itself and with no space between, as TeX does."""
    for word in text.split():
        canvas.drawString(left, bottom, word)
        left += canvas.stringWidth(word + " ")


def pdf_of(turns=(0, 0, 0), rotate=0, draw=Canvas.drawString, is_inherited=False, head_turns=None):
    file = io.BytesIO()
    canvas = Canvas(file)
    for number, (columns, quarters) in enumerate(zip(PAGES, turns, strict=True), 1):
        canvas.setPageSize((HEIGHT, WIDTH) if quarters % 2 else (WIDTH, HEIGHT))
        canvas.setFontSize(9)
        canvas.saveState()
        turn(canvas, quarters if head_turns is None else head_turns)
        draw(canvas, 60, 800, "The Magazine of the Chess Club, winter issue")
        draw(canvas, 290, 40, str(number))
        canvas.restoreState()
        turn(canvas, quarters)
        for row in range(5):
            for left, column in zip((60, 290), columns, strict=True):
                draw(canvas, left, 700 - 11 * row, "".join(column[row : row + 1]))
        canvas.showPage()
    canvas.save()
    # These edits move the objects, and PDFium finds them again.
    entry = b"/Rotate %d " % rotate
    data = file.getvalue().replace(b"/Rotate 0", b"" if is_inherited else entry)
    return saved(data.replace(b"/Kids", entry * is_inherited + b"/Kids"), "a.pdf")


@pytest.mark.parametrize("draw", [Canvas.drawString, draw_words])
@pytest.mark.parametrize("is_inherited", [False, True])
@pytest.mark.parametrize("rotate", [0, 90, 180, 270, -90])
@pytest.mark.parametrize("turns", [(0, 0, 0), (1, 1, 1), (2, 2, 2), (3, 3, 3), (1, 0, 3)])
def test_a_turned_page(turns, rotate, is_inherited, draw):
    plain = games_in(pdf_of())
    assert "7. Nd5# 1-0" in " ".join(plain[0][0].split())
    assert games_in(pdf_of(turns, rotate, draw, is_inherited)) == plain


def test_text_lies_sideways_under_an_upright_running_head():
    assert games_in(pdf_of((0, 1, 3), head_turns=0)) == games_in(pdf_of())


def test_a_negative_font_size_turns_text_round():
    def draw(canvas, left, bottom, text):
        canvas.addLiteral(f"BT /F1 -9 Tf -1 0 0 -1 {left} {bottom} Tm ({text}) Tj ET")

    assert games_in(pdf_of(draw=draw)) == games_in(pdf_of())


# EPUB


def epub_of(*items):
    """Each is a name, more attributes, and contents. A name that begins with _ is not in the spine."""
    manifest = "".join(f'<item id="{name}" href="{name}" {more}/>' for name, more, _ in items)
    spine = "".join(f'<itemref idref="{name}"/>' for name, _, _ in items if name[0] != "_")
    members = {
        "META-INF/container.xml": '<c xmlns="x"><rootfile full-path="p.opf"/></c>',
        "p.opf": f'<package xmlns="x"><manifest>{manifest}</manifest><spine>{spine}</spine></package>',
    }
    return zipped(members | {name: contents for name, _, contents in items}, "a.epub")


def chapter(body, name="a.xhtml"):
    return name, 'media-type="application/xhtml+xml"', f"<html><body>{body}</body></html>"


def book_games(body):
    return games_in(epub_of(chapter(f"<h2>Alfa - Bravo</h2>{body}")))


FIRST_HALF = chapter(f"<h2>Alfa - Bravo</h2><p>{' '.join(NUMBERED[:4])}</p>")
SECOND_HALF = chapter(f"<p>{' '.join(NUMBERED[4:])}</p>", "b.xhtml")
NOISE = b"\x89PNG\r\n\x1a\n\0\0 5. d4 <script>" + bytes(range(256))


@pytest.mark.parametrize(
    "item",
    [
        ("c.png", 'media-type="image/png"', NOISE),
        ("c.jpg", "", NOISE),
        ("c", 'media-type="audio/mpeg"', NOISE),
        ("c.pdf", 'media-type="application/pdf" fallback="c.pdf"', NOISE),
        ("c.svg", 'media-type="image/svg+xml"', "<s:svg><s:text>5. d4</s:text></s:svg>"),
    ],
)
def test_a_spine_item_without_text(item):
    plain = games_in(epub_of(FIRST_HALF, SECOND_HALF))
    assert games_in(epub_of(FIRST_HALF, item, SECOND_HALF)) == plain


def test_a_chapter_stands_in_for_a_picture():
    picture = ("c.png", 'media-type="image/png" fallback="_b"', NOISE)
    plain = games_in(epub_of(FIRST_HALF, SECOND_HALF))
    assert games_in(epub_of(FIRST_HALF, picture, ("_b", *SECOND_HALF[1:]))) == plain


PAGE_BREAKS = [
    '<span epub:type="pagebreak">12</span>',
    '<span epub:type="pagebreak" title="12"/>',
    "<a id='p5' role='doc-pagebreak'>[Page&#160;5]</a>",
    '<SPAN class="x"\n epub:type="z3998:x pagebreak"><span>xiv</span></SPAN>',
    "<sup role=doc-pagebreak><![CDATA[1234]]></sup>",
    '<img role="doc-pagebreak" src="rule.png">',
    '<span class="pagenum"><a id="Page_7">[Pg 7]</a></span>',
]


@given(place=st.integers(0, len(MOVES)), mark=st.sampled_from(PAGE_BREAKS))
@settings(max_examples=150)
def test_a_page_break_anywhere(place, mark):
    assert book_games(f"<p>{MOVES[:place]}{mark}{MOVES[place:]}</p>") == book_games(
        f"<p>{MOVES}</p>"
    )


@pytest.mark.parametrize("tag", ["li", "div", "p", "h3"])
def test_a_page_break_in_a_list(tag):
    items = [f"<li>{row}</li>" for row in ROWS]
    items.insert(3, f'<{tag} role="doc-pagebreak">4</{tag}>')
    assert book_games(f"<ol>{''.join(items)}</ol>") == book_games(f"<p>{MOVES}</p>")


@pytest.mark.parametrize("held", ["e5", "2. Nf3 d6", "1-0", MOVES])
def test_moves_in_a_page_break_are_kept(held):
    marked = MOVES.replace(held, f'<span epub:type="pagebreak">{held}</span>', 1)
    assert book_games(f"<p>{marked}</p>") == book_games(f"<p>{MOVES}</p>")


@given(places=st.lists(st.integers(0, len(MOVES)), min_size=2, max_size=2).map(sorted))
@settings(max_examples=60)
def test_cdata_anywhere(places):
    start, end = places
    marked = f"{MOVES[:start]}<![CDATA[{MOVES[start:end]}]]>{MOVES[end:]}"
    assert book_games(f"<p>{marked}</p>") == book_games(f"<p>{MOVES}</p>")


@pytest.mark.parametrize("tag", ["pre", "script"])
def test_pgn_in_cdata(tag):
    pgn = f'[White "A"]\n[Black "B"]\n\n{MOVES.replace("e5", "e5 {NOTE}", 1)}'
    [(plain, codes)] = book_games(f"<{tag}>{pgn}</{tag}>")
    marked = f"<{tag}><![CDATA[{pgn.replace('NOTE', '<b>&lt;')}]]></{tag}>"
    [(found, found_codes)] = book_games(marked)
    assert (found.split(), found_codes) == (plain.replace("NOTE", "<b>&lt;").split(), codes)


def test_a_fault_in_cdata_has_its_place():
    [game] = rokade.read(saved("<p><![CDATA[ without end></p>\n<p>1. e4 e5 2. Bc5", "a.xhtml"))
    [same] = rokade.read(saved("<p>\n<p><![CDATA[1. e4 e5 2. Bc5]]>", "b.xhtml"))
    assert [(read.diagnostics[-1].line, read.diagnostics[-1].column) for read in (game, same)] == [
        (2, 16),
        (2, 25),
    ]


def test_an_item_of_a_web_page_sets_its_number():
    start = f"<p>{' '.join(NUMBERED[:4])}</p>"
    listed = f"<ol><li value=5>{'<li>'.join(ROWS[4:])}</ol>"
    assert book_games(start + listed) == book_games(f"<p>{MOVES}</p>")


# OpenDocument

LIST_STYLES = """
<list-style t:name="N"><list-level-style-number t:level="1" t:num-format="1"/>
  <list-level-style-number t:level="2" t:num-format="1"/></list-style>
<list-style t:name="From5"><list-level-style-bullet t:level="2"/>
  <list-level-style-number t:level="1" t:num-format="1" t:start-value="5"/></list-style>
<list-style t:name="Inner5"><list-level-style-bullet t:level="1"/>
  <list-level-style-number t:level="2" t:num-format="1" t:start-value="5"/></list-style>
<list-style t:name="Dots"><list-level-style-bullet t:level="1"/></list-style>
<style t:name="Listed" t:list-style-name="From5"/>
"""


def odt_games(body):
    content = f'<d xmlns="o" xmlns:t="t">{LIST_STYLES}<body><h>Alfa - Bravo</h>{body}</body></d>'
    return games_in(zipped({"content.xml": content}, "a.odt"))


def listed(rows, style="N", more="", first=""):
    items = "".join(
        f"<list-item {first * (not place)}>{row if row[0] == '<' else f'<p>{row}</p>'}</list-item>"
        for place, row in enumerate(rows)
    )
    named = f't:style-name="{style}"' * bool(style)
    return f"<list {named} {more}>{items}</list>"


OPENING, ENDING = listed(ROWS[:4], more='xml:id="first"'), ROWS[4:]
GOES_ON = 't:continue-numbering="true"'
NOTE = "<p>A quiet start.</p>"
LISTS = {
    "on an item": listed(ENDING, first='t:start-value="5"'),
    "in a style": listed(ENDING, "From5"),
    "not continued": listed(ENDING, "From5", 't:continue-numbering="false"'),
    "in the paragraph's style": listed([f'<p t:style-name="Listed">{row}</p>' for row in ENDING], ""),
    "on a deeper level": listed([listed(ENDING, "")], "Inner5"),
    "in a style for one item": listed(ENDING, first='t:style-override="From5"'),
    "continued": listed(ENDING, more=GOES_ON),
    "continued by name": listed(ENDING, "", 't:continue-list="first"'),
    "continued twice": listed(ENDING[:1], more=GOES_ON) + listed(ENDING[1:], more=GOES_ON),
    "with a start that is no number": listed(ENDING, more=GOES_ON, first='t:start-value="x"'),
}  # fmt: skip


@pytest.mark.parametrize("between", [NOTE, listed([NOTE], "Dots")])
@pytest.mark.parametrize("kind", LISTS)
def test_a_list_shows_the_move_numbers(kind, between):
    plain = [f"<p>{row}</p>" for row in NUMBERED]
    plain.insert(4, NOTE)
    assert odt_games(OPENING + between + LISTS[kind]) == odt_games("".join(plain))


def test_a_list_under_a_move_takes_no_number():
    rows = [*ROWS[:3], f"<p>{ROWS[3]}</p>{listed([NOTE], '')}", *ROWS[4:]]
    assert odt_games(listed(rows)) == odt_games(OPENING + NOTE + LISTS["continued"])


# Wikitext


def wiki_games(result):
    return games_in(saved(f"== Alfa - Bravo ==\n\n1. e4 e5 2. Nf3 Nf6 {result}\n", "a.wiki"))


@pytest.mark.parametrize("dash", ["–", "&ndash;", "{{ndash}}", "{{snd}}"])
@pytest.mark.parametrize(
    "half",
    [
        "{{frac|1|2}}",
        "{{Sfrac| 1 | 2 }}",
        "{{frac|2}}",
        "{{fraction|2=2|1=1}}",
        "{{1/2}}",
        "{{Template:Half}}",
        "{{nowrap|1={{frac|1|2<!-- drawn -->}}}}",
    ],
)
def test_a_draw_in_templates(half, dash):
    assert wiki_games(half + dash + half) == wiki_games("½–½")


@pytest.mark.parametrize(
    ("template", "shown"),
    [("{{frac|3|1|2}}", "3½"), ("{{frac|4}}", "1⁄4"), ("{{frac|2|3}}", "2⁄3")],
)
def test_another_fraction_is_no_draw(template, shown):
    note = "He had used {} hours. 3. Nxe5 d6"
    assert wiki_games(note.format(template)) == wiki_games(note.format(shown))
