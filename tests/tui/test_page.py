"""The exported page, in a real browser."""

import io
import json
import re
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageColor

from solvers import limits
from tests.support import recording_of
from tui.drawing.roles import Role

HOSTILE = "</script><img src=x onerror=document.title='run'><!--@@DATA@@"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("the page was not tried in a browser: chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def opened(flipstep, browser):
    """Export with these arguments, and open the page. It may make no request and no error."""
    page, events = browser.new_page(), []
    page.on("request", lambda request: events.append(request.url))
    page.on("pageerror", lambda error: events.append(str(error)))

    def open_page(*arguments, address=""):
        status, _, err = flipstep(arguments[0], "-o", "out.html", *arguments[1:])
        assert (status, "holds the input and the source" in err) == (0, True)
        page.goto(Path("out.html").absolute().as_uri() + address)
        return page

    yield open_page
    assert [event for event in events if "out.html" not in event] == []
    page.close()


def number(page):
    return int(re.fullmatch(r"Step (\d+)/\d+", page.inner_text("#count"))[1])


def test_a_link_opens_on_its_step_and_keys_buttons_and_the_timeline_move_it(opened):
    trace = recording_of("jigsaw-small").trace
    page = opened("export", "jigsaw-small", address="#step=30")
    assert trace.steps[29].text in page.inner_text("body")
    assert f"Step 30/{len(trace.steps)}" in page.inner_text("body")
    for key, expected in (
        ("ArrowDown", 31),
        ("ArrowRight", next(n for n in trace.moves if n > 30) + 1),
        ("End", len(trace.steps)),
        ("[", trace.chapters[-2] + 1),
        ("g", 1),
    ):
        page.keyboard.press(key)
        assert number(page) == expected
    page.click("[aria-label='Next move']")
    page.wait_for_url("**#step=2")
    page.click("#chapters >> text=Assemble")
    assert "yield" in page.inner_text("#source .now")
    page.wait_for_function("() => pictures")
    before = page.evaluate("$('picture').toDataURL()")
    box = page.locator("#timeline").bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + 5)
    assert number(page) == len(trace.steps)
    assert page.evaluate("$('picture').toDataURL()") != before
    page.keyboard.press("r")
    page.wait_for_function(f"() => index < {trace.moves[-3]}")


def test_a_mistake_opens_on_its_first_difference_and_fits_a_phone(opened):
    page = opened("export", "mirrors-small", "--mistake", "weights-swapped")
    page.set_viewport_size({"width": 360, "height": 700})
    assert (number(page) > 1, "Mend:" in page.inner_text("#note")) == (True, True)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_users_text_stays_text(opened):
    Path("<b>&.py").write_text(f"g = ['#.', '..']  # {HOSTILE}\nprint({HOSTILE!r})")
    page = opened("trace", "--", sys.executable, "<b>&.py", address="#step=3")
    assert HOSTILE in page.inner_text("#source")
    assert HOSTILE in page.inner_text("#sentence")
    assert (page.locator("img, b").count(), page.title()) == (0, "flipstep: trace · <b>&.py")


def test_a_page_that_leaves_steps_out_says_so(flipstep, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_STEPS", 60)
    flipstep("export", "origami-small", "-o", "out.html")
    data = json.loads(re.search(r'json">(.*)</script>', Path("out.html").read_text("utf-8"))[1])
    assert ("left out" in data["note"], {level for _, level, *_ in data["steps"]}) == (True, {0, 1})


def test_the_page_draws_the_first_row_at_the_top_and_the_first_column_at_the_left(opened):
    Path("day.py").write_text("g = ['####....', '####....'] + ['........'] * 6")
    page = opened("trace", "--", sys.executable, "day.py", address="#step=2")
    page.wait_for_function("() => pictures")
    picture = Image.open(io.BytesIO(page.locator("#picture").screenshot())).convert("RGB")
    data = json.loads(page.locator("#data").text_content())
    ink = ImageColor.getrgb(data["colours"][list(Role).index(Role.INK)])
    rows, columns = np.nonzero((np.asarray(picture) == ink).all(axis=2))
    assert len(rows) > 100
    assert np.median(rows) < picture.height / 2
    assert np.median(columns) < picture.width / 2
