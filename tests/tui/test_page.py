"""The exported page, in a real browser."""

import sys
from itertools import count
from pathlib import Path

import numpy as np
import pytest

from solvers import limits
from tests.support import recording_of
from tests.tui.browsing import SCREENS, nth, number, pixels
from tui.draw.palette import Palette
from tui.draw.raster import rasterise
from tui.draw.roles import Role
from tui.draw.sight import Lens
from tui.export.page.data import SIZE
from tui.export.page.keyframes import KeyframeStore, sight_of
from tui.export.page.store import ArrayStore
from tui.scenes.scene import still

HOSTILE = "</script><img src=x onerror=document.title='run'><!--@@DATA@@"


CRASH = (
    "def f(g):\n    x = 7\n    del x\n    print('hi')\n    return g[5]\n"
    + "\n" * 90
    + "f(['#.', '..'])"
)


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


def test_a_growing_set_is_stored_by_what_changed():
    arrays, cells = ArrayStore(), np.arange(2000.0)
    for size in range(1000, 1100):
        arrays.add(cells[:size].tobytes(), "seen")
    assert len(arrays.blob) <= 8 * 1100
