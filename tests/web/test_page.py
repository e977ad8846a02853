"""The page in Chromium, as a user works it."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import rokade

FIXTURES = Path(__file__).parents[2] / "fixtures"
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
PASTE = """html => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/html", html);
    document.getElementById("text").dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(params=[1280, 375], ids=["desktop", "phone"])
def page(request, browser, address):
    page = browser.new_page(viewport={"width": request.param, "height": 800}, locale="en-GB")
    page.set_default_timeout(20_000)
    expect.set_options(timeout=20_000)
    troubles = []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("console", lambda said: "Content Security" in said.text and troubles.append(said.text))
    page.on("request", lambda sent: address in sent.url or troubles.append(sent.url))
    page.goto(address)
    yield page
    assert page.evaluate("document.documentElement.scrollWidth") <= request.param
    assert troubles == []
    page.close()


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def downloaded(page):
    with page.expect_download() as download:
        press(page, "Download")
    return Path(download.value.path()).read_text()


def test_step_through_a_game_and_its_side_line(page):
    press(page, "Show an example")
    page.locator("#reading").get_by_role("button", name="Pc3").click()
    for key, name in [
        ("ArrowRight", "4... g6"),
        ("ArrowDown", "4... Nf6"),
        ("End", "5... Be7"),
        ("ArrowLeft", "5. d3"),
    ]:
        page.keyboard.press(key)
        expect(page.locator("#step")).to_have_text(name)
    expect(page.locator("#ending")).to_have_text("White wins by checkmate.")
    press(page, "Flip")
    page.wait_for_function(
        "() => board.src.includes('flipped') && board.complete && board.naturalWidth"
    )


def test_mend_a_fault_undo_and_download(page):
    press(page, "Show an example")
    press(page, "needs attention")
    expect(page.locator("#board")).to_have_attribute("src", re.compile("fault="))
    press(page, "Lxb5 → Lxb4")
    expect(page.locator("#faults .error")).to_have_count(0)
    page.locator("#scope").select_option("one")
    game = rokade.parse(downloaded(page))
    assert (game.valid, game.san[10], game.result, game.tags["Black"]) == (
        True,
        "Bxb4",
        "0-1",
        "Speler D",
    )
    press(page, "Undo")
    expect(page.locator("#faults .error")).to_have_count(1)


def test_pasted_bold_decides_and_survives_typing_and_a_reload(page):
    page.evaluate(
        PASTE,
        "<p>Eén <b>1.e4 e5 2.Pf3 Pc6 3.Lc4</b></p><p>3...Pf6 4.d3 Le7</p><p><b>3...Lc5</b></p>",
    )
    main = ["e4", "e5", "Pf3", "Pc6", "Lc4", "Lc5"]
    expect(page.locator("#reading .main")).to_have_text(main)
    page.locator("#text").press("Control+Home")
    page.keyboard.type("😀 Vooraf. ")
    expect(page.locator("#reading")).to_contain_text("😀 Vooraf. Eén")
    page.reload()
    expect(page.locator("#reading .main")).to_have_text(main)


def test_markup_stays_text(page):
    markup = "<img src=x onerror=alert(1)><b>"
    page.locator("#text").fill(
        f'[White "{markup}"]\n\n1. e4 {{{markup}}} e5 *\n\n[White "b"]\n\n1. d4 *'
    )
    expect(page.locator("#games button").first).to_contain_text(markup)
    expect(page.locator("#reading")).to_contain_text(f"{{{markup}}}")
    assert page.locator("#result b, #result img:not(#board)").count() == 0
    page.get_by_label("Black").fill('"] 1. a4 {')
    page.get_by_label("Result").select_option("0-1")
    page.locator("#scope").select_option("one")
    game = rokade.parse(downloaded(page))
    assert (game.tags["White"], game.tags["Black"], game.result, game.san) == (
        markup,
        '"] 1. a4 {',
        "0-1",
        ["e4", "e5"],
    )


def test_give_a_start_position(page):
    page.locator("#text").fill("In deze stelling won wit snel: 31.Ta8+ Td8 32.Txd8 mat.")
    page.get_by_label("A FEN").fill("White: Kg1, Ra1 Black: Kg8, Rd7, f7, g7, h7")
    press(page, "Start from this position")
    expect(page.locator("#ending")).to_have_text("White wins by checkmate.")


def test_files_in_dutch(page):
    press(page, "Nederlands")
    page.locator("#files").set_input_files([FIXTURES / "verslag.html", FIXTURES / "club.pgn"])
    expect(page.locator("#games button")).to_have_count(5)
    expect(page.locator("#ending")).to_have_text("Wit wint door mat.")
    page.locator("#to").select_option("de")
    assert "2. Sf3 d6" in downloaded(page)


def test_a_refusal_points_to_the_command_line(page):
    page.locator("#text").fill("1. e4 e5 *\n\n" * 201)
    expect(page.get_by_role("alert")).to_contain_text(
        "at most 200 games. For more, use the command"
    )
