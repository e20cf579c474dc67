"""Fixtures that export a page and open it in Chromium."""

import shutil
from itertools import count
from pathlib import Path

import pytest

from tests.support import recording_of
from tests.tui.browsing import SCREENS
from tui.draw.palette import Palette
from tui.export.film import Film
from tui.export.page.document import write_page

VISITS = count()  # a new query loads the file afresh


@pytest.fixture(scope="module")
def tabs():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("the page was not tried in a browser: chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield {name: browser.new_page(**screen) for name, screen in SCREENS.items()}


@pytest.fixture(scope="module")
def solved(tmp_path_factory):
    """The page of a sample, written once."""
    folder = tmp_path_factory.mktemp("pages")

    def path_of(name):
        if not (path := folder / f"{name}.html").exists():
            recording = recording_of(name)
            with path.open("wb") as file:
                write_page(file, Film(recording, 0, recording.trace.last, Palette()), int)
        return path

    return path_of


@pytest.fixture
def visit(tabs):
    """Open a page. It may make no request and no error."""
    events = []

    def note(event):
        events.append(getattr(event, "url", str(event)))

    def open_page(path, address="", screen="desktop", scheme="dark", motion="reduce"):
        page = tabs[screen]
        page.emulate_media(color_scheme=scheme, reduced_motion=motion)
        page.goto(f"{path.absolute().as_uri()}?{next(VISITS)}{address}")
        page.wait_for_selector("canvas")
        return page

    listening = [(page, name) for page in tabs.values() for name in ("request", "pageerror")]
    for page, name in listening:
        page.on(name, note)
    yield open_page
    for page, name in listening:
        page.remove_listener(name, note)
    assert [event for event in events if ".html?" not in event] == []


@pytest.fixture
def exported(flipstep):
    def export(command, *arguments):
        status, _, err = flipstep(command, "-o", "out.html", *arguments)
        assert (status, "holds the input and the source" in err) == (0, True)
        return Path("out.html")

    return export
