"""The exported page on phones: its layout, its gestures and its contrast."""

import re

import numpy as np
import pytest

from tests.tui.browsing import SCREENS, nth, pixels
from tui.draw.palette import Palette
from tui.draw.roles import Role


def test_a_phone_has_large_still_buttons_and_a_sharp_canvas(visit, solved):
    page = visit(solved("jigsaw-small"), screen="phone")
    boxes = "[...$('buttons').children].map(button => button.getBoundingClientRect().toJSON())"
    before = page.evaluate(boxes)
    page.tap("[aria-label='Last step']")
    assert page.evaluate(boxes) == before
    assert min(min(box["width"], box["height"]) for box in before) >= 44
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert pixels(page).shape[1] == 2 * page.locator("canvas").bounding_box()["width"]


def swipe(page, *moments):
    """Touch the screen. Each moment is the x and y of every finger."""
    touch = page.context.new_cdp_session(page)
    for n, fingers in enumerate([*moments, []]):
        kind = "touchEnd" if not fingers else "touchMove" if n else "touchStart"
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(fingers)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_one_finger_scrolls_the_page_until_the_reader_zooms(visit, solved):
    upward = [[(200, y)] for y in range(330, 200, -20)]
    page = visit(solved("jigsaw-small"), screen="phone")
    swipe(page, *upward)
    page.wait_for_function("() => scrollY > 0")
    assert page.evaluate("viewport.y") == 0
    page = visit(solved("jigsaw-small"), screen="phone")
    page.keyboard.press("z")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    swipe(page, *upward)
    page.wait_for_function("() => viewport.y < 0")
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("way", [(-9000, -9000), (9000, 9000)])
@pytest.mark.parametrize(("name", "kind"), [("jigsaw-small", "done"), ("mirrors-small", "pair")])
def test_the_picture_cannot_leave_its_frame(visit, solved, name, kind, way):
    page = visit(solved(name), f"#step={nth(name, kind) + 1}")
    page.evaluate("way => (zoomBy(8), pan(...way), paintNow())", way)
    assert page.evaluate("viewport.x") != 0
    assert (pixels(page) != Palette().rgb(Role.VOID)).any(axis=2).mean() > 0.03


def test_two_fingers_zoom_and_drag_the_picture(visit, solved):
    page = visit(solved("jigsaw-small"), screen="phone")
    swipe(page, [(170, 330), (220, 330)], [(160, 330), (260, 330)])
    page.wait_for_function(
        "() => Math.abs(viewport.zoom - 2) < 0.01 && Math.abs(viewport.x - 15) < 1"
    )


@pytest.mark.parametrize("size", [(390, 664), (844, 390), (320, 568), (640, 400)])
def test_the_picture_and_its_sentence_are_in_view_together(visit, solved, size):
    page = visit(solved("jigsaw-small"), "#step=35", "phone")
    page.set_viewport_size({"width": size[0], "height": size[1]})
    picture, sentence, controls = (
        page.locator(it).bounding_box() for it in ("canvas", ".sentence", "#controls")
    )
    last = page.locator("[aria-label='Last step']").bounding_box()
    width = max(page.evaluate("document.documentElement.scrollWidth"), last["x"] + last["width"])
    page.set_viewport_size(SCREENS["phone"]["viewport"])
    lowest = max(it["y"] + it["height"] for it in (picture, sentence))
    assert (width, picture["height"] > 120, lowest <= controls["y"] + 1) == (size[0], True, True)


def luminance(colour):
    """Of a CSS colour such as `rgb(1, 2, 3)`, as WCAG defines it."""
    rgb = np.array(re.findall(r"\d+", colour)[:3], float) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


@pytest.mark.parametrize("scheme", ["dark", "light"])
@pytest.mark.parametrize(
    "command", ["trace sample-origami", "export jigsaw-small --mistake no-reversed-edges"]
)
def test_all_text_has_enough_contrast(visit, exported, command, scheme):
    page = visit(exported(*command.split()), "#step=9999", scheme=scheme)
    texts = page.evaluate("""() => [...document.body.querySelectorAll("*")].flatMap(element => {
        const hasText = [...element.childNodes].some(it => it.nodeType === 3 && it.data.trim());
        if (!hasText || !element.checkVisibility()) return [];
        let under = element;
        const paperOf = it => getComputedStyle(it).backgroundColor;
        while (paperOf(under) === "rgba(0, 0, 0, 0)") under = under.parentElement;
        return [[element.textContent, getComputedStyle(element).color, paperOf(under)]];
    })""")
    assert len(texts) > 100
    for text, *colours in texts:
        dark, light = sorted(map(luminance, colours))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, text
