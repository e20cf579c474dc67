"""The exported page, in a real browser."""

import base64
import io
import re
import shutil
import sys
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from solvers import limits
from tests.support import recording_of
from tui.draw.palette import Palette
from tui.draw.raster import rasterise
from tui.draw.roles import Role
from tui.draw.sight import Lens
from tui.export.film import Film
from tui.export.page.data import SIZE
from tui.export.page.document import write_page
from tui.export.page.keyframes import KeyframeStore, sight_of
from tui.export.page.store import ArrayStore
from tui.scenes.scene import still

HOSTILE = "</script><img src=x onerror=document.title='run'><!--@@DATA@@"
VISITS = count()  # a new query loads the file afresh
SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {
        "viewport": {"width": 390, "height": 844},
        "device_scale_factor": 2,
        "has_touch": True,
    },
}
CRASH = (
    "def f(g):\n    x = 7\n    del x\n    print('hi')\n    return g[5]\n"
    + "\n" * 90
    + "f(['#.', '..'])"
)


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


def number(page):
    return int(page.inner_text("#count").removeprefix("Step ").split("/")[0])


def pixels(page):
    address = page.evaluate("document.querySelector('canvas').toDataURL()")
    image = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1])))
    return np.asarray(image.convert("RGB"))


def nth(name, kind, n=0):
    return [at for at, step in enumerate(recording_of(name).trace.steps) if step.kind == kind][n]


def agreement(page, name, index, palette):
    """The share of the terminal's pixels, away from edges, that the canvas has too."""
    recording, canvas = recording_of(name), pixels(page)
    step = recording.trace.steps[index]
    camera = KeyframeStore(recording.scene, SIZE).camera_on(step)
    lens = Lens(camera, SIZE, 6)
    picture = recording.scene.picture(still(step), sight_of(camera))
    roles = rasterise(type(picture)(picture.layers), lens).pixels
    is_flat = roles != Role.VOID
    for shift in ((2, 2), (-2, -2), (2, -2), (-2, 2)):
        is_flat &= roles == np.roll(roles, shift, (0, 1))
    rows, columns = np.nonzero(is_flat)
    height, width, _ = canvas.shape
    cell = min(width / SIZE[0], height / SIZE[1]) * camera.scale
    xs = ((columns + 0.5 + lens.left) / lens.resolution - camera.x) * cell + width / 2
    ys = ((rows + 0.5 + lens.top) / lens.resolution - camera.y) * cell + height / 2
    drawn = canvas[ys.astype(int).clip(0, height - 1), xs.astype(int).clip(0, width - 1)]
    expected = np.array([palette.rgb(role) for role in Role])[roles[is_flat]]
    return (drawn == expected).all(axis=1).mean()


@pytest.mark.parametrize(("screen", "scheme"), [("desktop", "dark"), ("phone", "light")])
@pytest.mark.parametrize(
    ("name", "kind", "n"),
    [
        ("jigsaw-small", "place", 4),
        ("jigsaw-small", "done", 0),
        ("origami-small", "crease", 0),
        ("mirrors-small", "smudge", 0),
    ],
)
def test_the_canvas_matches_the_terminals_raster(visit, solved, name, kind, n, screen, scheme):
    index = nth(name, kind, n)
    page = visit(solved(name), f"#step={index + 1}", screen, scheme)
    assert agreement(page, name, index, Palette(scheme)) > 0.96


def test_a_link_opens_on_its_step_and_the_keys_move_it(visit, solved):
    trace = recording_of("jigsaw-small").trace
    page = visit(solved("jigsaw-small"), "#step=30")
    assert page.inner_text(".sentence") == trace.steps[29].text
    assert "yield" in page.inner_text(".source .now")
    for key, expected in (
        ("ArrowDown", 31),
        ("ArrowRight", next(n for n in trace.moves if n > 30) + 1),
        ("End", len(trace.steps)),
        ("[", trace.chapters[-2] + 1),
        ("g", 1),
    ):
        page.keyboard.press(key)
        assert number(page) == expected


def test_right_then_left_is_exactly_back_from_a_detail(visit, solved):
    detail = nth("jigsaw-small", "edges", 3) + 1
    page = visit(solved("jigsaw-small"), f"#step={detail}")
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft", "ArrowLeft"):
        page.keyboard.press(key)
    assert number(page) == detail


def test_the_end_has_both_answers(visit, solved):
    page = visit(solved("jigsaw-small"), "#step=9999")
    answers = [str(value) for _, value in recording_of("jigsaw-small").answers]
    assert page.locator("dd").all_inner_texts() == answers


def test_the_address_is_throttled_and_current_on_pause(visit, solved):
    page = visit(solved("jigsaw-small"))
    writes = page.evaluate("""() => {
        let writes = 0;
        const replace = history.replaceState.bind(history);
        history.replaceState = (...given) => (writes++, replace(...given));
        performance.now = () => 0;
        for (let n = 0; n < 30; n++) keys.ArrowDown();
        return writes;
    }""")
    assert writes <= 1
    assert page.evaluate("keys.p(), keys.p(), location.hash") == f"#step={number(page)}"


def test_space_presses_the_focused_button_and_page_down_scrolls(visit, solved):
    page = visit(solved("jigsaw-small"), screen="phone")
    page.keyboard.press("PageDown")
    page.wait_for_function("() => scrollY > 0")
    page.focus("[aria-label='Next detail']")
    page.keyboard.press(" ")
    assert (number(page), page.inner_text("#play")) == (2, "play")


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


def test_the_dots_ride_the_flap(visit, solved):
    crease = nth("origami-small", "crease")
    page = visit(solved("origami-small"), f"#step={crease + 1}", motion="no-preference")
    length = page.evaluate("performance.now = () => 0, keys.ArrowRight(), motion.ms")
    places = set()
    for share in (0.2, 0.3, 0.5):
        page.evaluate(f"performance.now = () => {share * length}, paintNow()")
        is_lit = (abs(pixels(page).astype(int) - Palette().rgb(Role.LIT)) < 4).all(axis=2)
        places.add(tuple(np.argwhere(is_lit).min(axis=0)))
    page.evaluate("seek()")
    assert len(places) == 3


def test_reduced_motion_goes_straight_to_the_step(visit, solved):
    assert visit(solved("origami-small")).evaluate("keys.ArrowRight(), motion") is None


@pytest.mark.parametrize("screen", SCREENS)
def test_a_trace_has_its_panels_and_its_lit_line_in_sight(visit, exported, screen):
    Path("day.py").write_text(CRASH)
    page = visit(exported("trace", "--", sys.executable, "day.py"), "#step=9999", screen)
    page.keyboard.press("ArrowUp")
    assert "g = ['#.', '..']" in page.inner_text(".variables")
    assert page.locator(".calls div").all_inner_texts() == ["f day.py:5", "<module> day.py:96"]
    assert page.inner_text(".output").startswith("hi\nTraceback")
    lit = page.locator(".line:visible, .source .now").first
    assert "return g[5]" in lit.inner_text()
    assert 0 < lit.bounding_box()["y"] < page.locator("#controls").bounding_box()["y"] - 20


def test_one_step_back_from_a_crash_is_the_state_just_before_it(visit, exported):
    Path("day.py").write_text(CRASH)
    page = visit(exported("trace", "--", sys.executable, "day.py"))
    assert page.evaluate("steps[index].kind") == "error"
    page.keyboard.press("ArrowLeft")
    assert page.locator(".calls div").first.inner_text().startswith("f day.py")
    assert "g = ['#.', '..']" in page.inner_text(".variables")
    assert "Traceback" not in page.inner_text(".output")


def test_a_helper_leads_to_its_step_and_is_lit_while_it_runs(visit, exported):
    Path("day.py").write_text("def f(g):\n    h = g[::-1]\n    return h\nf(['##.', '...', '#..'])")
    page = visit(exported("trace", "--", sys.executable, "day.py"), "#step=1")
    assert (page.inner_text(".helpers"), page.locator(".helpers .now").count()) == (
        "f: flip-tb, 1 time",
        0,
    )
    page.evaluate("seek(steps.findIndex(step => step.sides[0].at?.[1] === 2))")
    assert page.locator(".helpers .now").count() == 1
    page.keyboard.press("Home")
    page.click(".helpers a")
    page.wait_for_function("() => index > 0")
    assert page.inner_text(".sentence") == "f flipped g top to bottom."


def test_a_mistake_has_labelled_sides_and_buttons_for_its_differences(visit, exported):
    page = visit(exported("export", "mirrors-small", "--mistake", "weights-swapped"), "", "phone")
    assert page.locator(".title").all_inner_texts() == ["Faulty: weights-swapped", "Correct"]
    assert "Fix:" in page.inner_text("#advice")
    first = number(page)
    page.tap("text=Next difference")
    assert (number(page) > first > 1, page.locator(".differs").count()) == (True, 2)
    page.tap("text=Previous difference")
    assert number(page) == first


def test_a_mistake_lights_its_faulty_line(visit, exported):
    page = visit(exported("export", "mirrors-traps", "--mistake", "subtract-not-xor"))
    assert "abs(rows[near] - rows[far])" in page.locator(".source .now").first.inner_text()


def test_each_of_two_runs_lights_the_line_that_it_ran_in_its_own_file(visit, exported):
    program = "g = ['#.', '..']\nfor n in range(3):\n    if n > {}:\n        m = n\nprint(m)"
    Path("old.py").write_text(program.format(1))
    Path("new.py").write_text(program.format(0))
    page = visit(exported("trace", "--against", "old.py", "new.py"))
    assert page.locator(".remark").last.inner_text().startswith("Only this run has this step")
    old, new = (it.split()[0] for it in page.locator("#panels h2").all_inner_texts()[:2])
    assert (old != "old.py:4", new) == (True, "new.py:4")
    assert page.locator(".calls").all_inner_texts() == [f"<module> {old}", f"<module> {new}"]


def test_go_to_finds_a_programs_line_and_says_when_a_name_is_unknown(visit, exported, solved):
    Path("day.py").write_text("g = [[0, 1], [1, 1]]\ng[0][0] = 1\ng[5]")
    page = visit(exported("trace", "day.py"))
    page.fill("#goal", "line 2")
    page.press("#goal", "Enter")
    assert page.inner_text(".source .now") == "g[0][0] = 1"
    page = visit(solved("jigsaw-small"))
    page.fill("#goal", "tile 1")
    page.press("#goal", "Enter")
    assert page.inner_text("#status").startswith("No step is that of tile 1.")


def test_the_key_explains_the_marks_that_are_drawn(visit, exported, solved):
    page = visit(solved("mirrors-small"), f"#step={nth('mirrors-small', 'mirror') + 1}")
    assert ("bracket" in page.inner_text("#key"), "×" in page.inner_text("#key")) == (True, False)
    page = visit(exported("trace", "--to", "60", "sample-jigsaw"), "#step=38")
    assert all(it in page.inner_text("#key") for it in ("an F laid", "top edge", "T→"))


def test_a_users_text_stays_text(visit, exported):
    Path("<b>&.py").write_text(f"g = ['#.', '..']  # {HOSTILE}\nprint({HOSTILE!r})")
    page = visit(exported("trace", "--", sys.executable, "<b>&.py"), "#step=3")
    for part in (".source", ".sentence", ".output"):
        assert HOSTILE in page.inner_text(part)
    assert (page.locator("img, h1 b").count(), page.title()) == (0, "flipstep: trace · <b>&.py")


def test_from_to_and_a_theme_are_kept(visit, exported):
    page = visit(exported("export", "jigsaw-small", "--from", "5", "--to", "9", "--theme", "light"))
    assert page.evaluate("steps.map(step => step.number)") == [5, 6, 7, 8, 9]
    assert tuple(pixels(page)[0, 0]) == Palette("light").rgb(Role.VOID)


def test_a_page_that_leaves_steps_out_says_so(visit, exported, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_STEPS", 60)
    page = visit(exported("export", "origami-small"))
    assert "steps are here" in page.inner_text("#note")
    held = page.evaluate("steps.map(step => step.number)")
    dropped = next(n for n in count(1) if n not in held)
    page = visit(Path("out.html"), f"#step={dropped}")
    assert f"Step {dropped} is not in this page" in page.inner_text("#status")


def test_the_last_details_of_a_large_solve_have_their_own_pictures(visit, solved):
    index = nth("mirrors", "pair", -5)
    page = visit(solved("mirrors"), f"#step={index + 1}")
    own, later = (agreement(page, "mirrors", at, Palette()) for at in (index, index + 1))
    assert own > 0.92 > later
    assert solved("mirrors").stat().st_size < 1_000_000
    assert page.evaluate("steps.length") == len(recording_of("mirrors").trace.steps)
    assert 30 < page.evaluate("steps.reduce((sum, step) => sum + (step.ms ?? 0), 0)") / 1000 < 90


def test_a_name_goes_to_its_step_and_the_keys_then_step_again(visit, solved):
    page = visit(solved("origami-small"))
    page.keyboard.press("/")
    page.keyboard.type("Fold 2\n")
    assert number(page) == nth("origami-small", "crease", 1) + 1
    page.select_option("#chapters", index=0)
    page.keyboard.press("Shift+ArrowDown")
    page.keyboard.press("ArrowDown")
    assert number(page) == 2


def test_the_variables_of_the_lit_line_come_first_and_containers_open(visit, exported):
    Path("day.py").write_text("a = 1\nb = {'key': [41, 42]}\nc = b['key'][1]\nb[c]")
    page = visit(exported("trace", "--", sys.executable, "day.py"))
    assert page.inner_text(".variables").split()[2] in "bc"
    page.click(".variables summary")
    assert "'key'" in page.inner_text(".variables details details summary")


def test_play_goes_on_where_the_address_cannot_be_written(visit, solved):
    page = visit(solved("jigsaw-small"))
    refuse = "() => { throw new DOMException('', 'SecurityError') }"
    page.evaluate(f"() => {{ history.replaceState = {refuse} }}")
    page.keyboard.press("p")
    page.wait_for_function("() => index > 1")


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


def test_a_growing_set_is_stored_by_what_changed():
    arrays, cells = ArrayStore(), np.arange(2000.0)
    for size in range(1000, 1100):
        arrays.add(cells[:size].tobytes(), "seen")
    assert len(arrays.blob) <= 8 * 1100
