"""Drives the page as a person does: with real keys, and buttons that are held for a moment."""

import os
import re
import signal
import subprocess
from contextlib import contextmanager, suppress

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from helpers import ROKADE


class Server:
    def __init__(self):
        self.process, self.port, self.address = None, "0", ""

    def start(self):
        if not self.process:
            command = [ROKADE, "serve", "--port", self.port, "--no-browser"]
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
            found = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
            self.address, self.port = found[0], found[1]

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    @contextmanager
    def hung(self):
        self.process.send_signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)


class Page:
    def __init__(self, driver, downloads, address):
        self.driver, self.downloads = driver, downloads
        driver.set_window_size(1280, 900)
        driver.get(f"{address}static/example.txt")
        driver.execute_script("sessionStorage.clear()")
        driver.get(address)
        self.settle()

    def __getitem__(self, selector):
        return self.driver.find_element("css selector", selector)

    def all(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(node => node.textContent)"
        return self.driver.execute_script(script, selector)

    def wait(self, condition):
        return WebDriverWait(self.driver, 30, 0.05).until(lambda _: condition())

    def settle(self):
        self.wait(lambda: self["body"].get_attribute("aria-busy") == "false")

    def value(self, selector):
        return self[selector].get_property("value")

    @property
    def text(self):
        return self.value("#text")

    def press(self, selector):
        script = (
            "const node = document.querySelector(arguments[0]); node.scrollIntoView({block: 'nearest'});"
            "const box = node.getBoundingClientRect();"
            "return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round)"
        )
        chain = ActionChains(self.driver, duration=0)
        chain.w3c_actions.pointer_action.move_to_location(
            *self.driver.execute_script(script, selector)
        )
        chain.click_and_hold().pause(0.1).release().perform()

    def fill(self, selector, text):
        self[selector].send_keys(Keys.CONTROL, "a")
        self[selector].send_keys(text)

    def choose(self, selector, value):
        Select(self[selector]).select_by_value(str(value))

    def paste(self, text, start=0, end=None):
        """Puts it in at once, over the selection."""
        script = (
            "const [box, text, start, end] = arguments; box.focus();"
            "box.setRangeText(text, start, end ?? start, 'end');"
            "box.dispatchEvent(new InputEvent('input', {inputType: 'insertFromPaste'}))"
        )
        self.driver.execute_script(script, self["#text"], text, start, end)

    def show(self, text):
        self.paste(text, 0, len(self.text))
        self.settle()

    def undo(self):
        chain = ActionChains(self.driver).key_down(Keys.CONTROL)
        chain.send_keys("z").key_up(Keys.CONTROL).perform()

    def play(self, *moves):
        for move in moves:
            self.press(f"[data-square={move[:2]}]")
            self.wait(lambda: self.all("#board .picked"))
            self.press(f"[data-square={move[2:]}]")
            self.wait(lambda: not self.all("#board .picked") or self.all("#promotion button"))

    def offers(self):
        return self.wait(lambda: self.all(".offer"))

    def download(self, name="games.pgn"):
        for old in self.downloads.iterdir():
            old.unlink()
        self.press("#download")

        def finished():
            # Firefox writes under other names first, and holds this one with an empty file.
            with suppress(FileNotFoundError):
                return os.listdir(self.downloads) == [name] and (self.downloads / name).read_text()

        return self.wait(finished)

    def is_in_sight(self, selector):
        script = (
            "const [node] = arguments, box = node.getClientRects()[0];"
            "const top = document.elementFromPoint(box.x + 3, box.y + box.height / 2);"
            "return node.contains(top) || (top?.id == 'text' && !!node.closest('#marks'))"
        )
        return self.driver.execute_script(script, self[selector])
