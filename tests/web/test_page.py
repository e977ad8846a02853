"""The page in real browsers."""

import os
import random
from pathlib import Path

import docx
import pytest
from selenium.webdriver import ActionChains, Keys

from helpers import games_of, saved, translated

TWO = "Alfa - Bravo\n\n1. e4 e5 2. Nf3 Nc6 1-0\n\nCharlie - Delta\n\n1. d4 d5 2. c4 e6 0-1\n"
FAULTY = "1. e4 e5 2. Nf3 Nc6 3. Bb6 a6 4. Ba4 Nf6 5. O-O Be7 6. Re2 b5 7. Bb3 *"


def players(pgn):
    return [(game.tags["White"], game.tags["Black"]) for game in games_of(pgn)]


def test_stepping_needs_no_server_and_moves_no_button(page, server):
    page.show("1. e4 e5 (1... c5 2. Nf3) " + "{and so on}\n" * 80 + "2. Nf3 Nc6 *")
    server.stop()
    page.press("#first")
    place = page["#forward"].rect
    for _ in range(3):
        page.press("#forward")
    assert (page["#step"].text, page["#turn"].text) == ("2. Nf3", "Black to move")
    assert page["#forward"].rect == place and page.is_in_sight("#marks .here")
    page["#forward"].send_keys(Keys.LEFT, Keys.DOWN, Keys.RIGHT)
    assert page.all("#marks .side.here") == ["Nf3"]
    assert page["[data-square=c5]"].get_attribute("data-piece") == "p"


def test_the_board_follows_the_caret(page):
    page["#text"].send_keys("1. e4 e5 2. Pf3")
    page.wait(lambda: page["#step"].text == "2. Nf3")
    page["#text"].send_keys(Keys.LEFT * 7)
    page.wait(lambda: page["#step"].text == "1... e5")


def test_a_scoresheet_by_mouse(page):
    page.play("e2e4", "d7d5", "e4d5", "c7c6", "d5c6", "g8f6", "c6b7", "e7e6", "b7a8")
    page.press("#promotion button")
    page.settle()
    page.press("#back")
    page.play("g1f3")
    assert page.text == "1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 e6 5. bxa8=Q (5. Nf3)"


def test_names_stay_with_their_game(page):
    page.show(TWO)
    page.choose("#games", 0)
    page.fill("[name=White]", "Zoë van Dam")
    page.press("#last")
    assert page["#step"].text == "2... Nc6"
    page.choose("#games", 1)
    page.fill("[name=Black]", "Echo")
    page.paste("1. e4 c5 2. Nf3 d6 *\n\n")
    assert players(page.download()) == [("?", "?"), ("Zoë van Dam", "Bravo"), ("Charlie", "Echo")]
    page.show("1. e4 e6 *")
    assert page.value("[name=White]") == ""


def test_the_form_edits_tags_and_results(page):
    page.show('[White "Alfa"]\n[Result "1-0"]\n\n1. e4 e5 1-0')
    page.fill("[name=Black]", 'B "the" \\ B')
    page.choose("[name=Result]", "0-1")
    assert (
        page.text == '[White "Alfa"]\n[Result "0-1"]\n[Black "B \\"the\\" \\\\ B"]\n\n1. e4 e5 0-1'
    )


def test_a_short_year_is_not_made_long(page):
    page.show("1. e4 e5 *")
    page.fill("[name=Date]", "24")
    assert page["#odd-date"].is_displayed() and '[Date "????.??.??"]' in page.download()
    page.fill("[name=Date]", "23-3-2024")
    assert '[Date "2024.03.23"]' in page.download()


def test_typing_and_undo_while_the_server_is_away(page, server):
    page.show(TWO)
    server.stop()
    page.fill("[name=White]", "Offline")
    page.wait(page["#away"].is_displayed)
    page.fill("[name=Event]", "Oops")
    while "Event" in page.text:
        page.undo()
    page.press("#copy")
    assert (page.value("[name=White]"), page["#taken"].text) == ("Offline", "")
    server.start()
    page.wait(lambda: not page["#away"].is_displayed())
    assert players(page.download()) == [("Alfa", "Bravo"), ("Offline", "Delta")]


def test_a_hung_server_shows(page, server):
    with server.hung():
        page.paste("1. e4")
        page.wait(page["#retry"].is_displayed)
    page.settle()
    assert not page["#away"].is_displayed()


def test_a_double_click_mends_once_and_is_undone(page):
    page.show(FAULTY)
    page.offers()
    ActionChains(page.driver).click(page[".offer"]).pause(0.15).click().perform()
    page.settle()
    assert page.text.count("Bb5") == 1
    page.undo()
    assert page.text == FAULTY
    page.undo()
    page.press("#redo")
    assert page.text == FAULTY


def test_pasted_bold_needs_no_server(page, server):
    server.stop()
    html = '<p><b>1.e4 e5</b> Of 1...c5. <span style="font-weight:700">2.Pf3</span></p><img src=x onerror=a()>'
    script = (
        "const event = new Event('paste', {cancelable: true});"
        "event.clipboardData = {getData: () => arguments[1]}; arguments[0].dispatchEvent(event)"
    )
    page.driver.execute_script(script, page["#text"], html)
    assert page.text == "**1.e4 e5** Of 1...c5. **2.Pf3**"
    assert page.all("#marks .bold") == ["1.e4 e5", "2.Pf3"]


def test_markup_stays_text(page):
    page.show('[White "<img src=x>"]\n\n1. e4 {<script>a()</script>} <b>5 *')
    assert not page.all("main img, main script, main b") and "<img" in page["#games"].text


def test_the_place_survives_a_language_an_edit_and_a_reload(page):
    page.show(TWO)
    for button in ("#back", "#flip", "#language"):
        page.press(button)
    page.fill("[name=Event]", "Beker")
    page.driver.refresh()
    page.settle()
    assert (page.value("#games"), page["#step"].text, page["#turn"].text) == (
        "1",
        "2. c4",
        "Zwart aan zet",
    )
    assert page["#flip"].get_attribute("aria-pressed") == "true" and "Wedstrijd: Beker" in page.text


def test_files_stay_apart_and_an_empty_one_changes_nothing(page):
    report = docx.Document()
    report.add_paragraph("Alfa - Bravo")
    report.add_paragraph().add_run("1. e4 e5 2. Pf3").bold = True
    report.add_paragraph("Gedrukt op 3 mei 1999")
    report.save("a.docx")
    names = ["a.docx", saved("1. d4 d5 *", "b.txt")]
    page.driver.execute_script("arguments[0].hidden = false", page["#files"])
    page["#files"].send_keys("\n".join(map(os.path.abspath, names)))
    page.wait(lambda: page.all("#documents option") == names)
    page["#files"].send_keys(str(Path(saved("", "empty.txt")).absolute()))
    page.wait(lambda: page["#notice"].text == "empty.txt is empty.")
    page.choose("#scope", "documents")
    assert "**1. e4 e5 2. Pf3**" in page.text
    assert games_of(page.download("a.pgn"))[1].tags["Date"] == "????.??.??"


def test_on_a_phone_the_fault_and_its_move_are_in_sight(page):
    page.driver.set_window_size(390, 844)
    page.show("{A long story.}\n" * 60 + FAULTY + "\n" * 60)
    assert page.is_in_sight("#faults p") and page.is_in_sight("#download")
    page.press("#faults button")
    assert page.is_in_sight("#marks .error") and page["#step"].text == "Before the fault"


@pytest.mark.parametrize("seed", range(2))
def test_the_download_is_the_translation_of_the_text_on_screen(page, server, seed):
    dice = random.Random(seed)
    page.show(TWO)

    def fill_in():
        if page["[name=White]"].is_enabled():
            page.fill(
                f"[name={dice.choice(['White', 'Black', 'Event'])}]", dice.choice(["Eva", "Åsa B"])
            )

    actions = [
        fill_in,
        fill_in,
        page.undo,
        lambda: page.press("#redo"),
        lambda: page.press("#back"),
        lambda: page.paste(dice.choice(["1. c4 e5 *\n\n", "Een partij.\n\n1.e4 e6 2.Pf3 0-1\n\n"])),
        lambda: page["#text"].send_keys(dice.choice([" 3. a3", Keys.BACKSPACE, " {é}"])),
        server.stop,
    ]
    for _ in range(3):
        for action in dice.choices(actions, k=6):
            action()
        server.start()
        page.paste("1. h3 *\n\n")
        assert page.download() == translated(page.text)
