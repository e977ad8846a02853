import os
import shutil

import pytest
from selenium import webdriver

from browsing import Page, Server
from rokade_cli.web.app import create_app

QUIET = "--disable-background-networking --disable-component-update --disable-sync --no-first-run"


@pytest.fixture
def client():
    return create_app(["Club.example"]).test_client()


@pytest.fixture(scope="module")
def server():
    server = Server()
    yield server
    server.stop()


def chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["--headless", *QUIET.split(), *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    preferences = {
        "download.default_directory": str(downloads),
        "profile.default_content_setting_values.automatic_downloads": 1,
    }
    options.add_experimental_option("prefs", preferences)
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


@pytest.fixture(
    scope="module",
    params=[pytest.param(start, marks=pytest.mark.needs_programs) for start in (chromium, firefox)],
)
def browser(request, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with request.param(downloads) as driver:
        yield driver, downloads


@pytest.fixture
def page(browser, server):
    server.start()
    return Page(*browser, server.address)
