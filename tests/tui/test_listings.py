"""What a traced program's panels list, in the terminal and on the page alike."""

from tests.tui.programs import controls_on, screen
from tui.export.page.panel_store import PanelStore
from tui.export.page.store import ArrayStore
from tui.scenes.program.listings import calls_of, helpers_of, output_of, variables_in_scope

TURNING = """\
def flip(rows):
    return rows[::-1]
def spin(rows):
    done = ["".join(row) for row in zip(*rows)]
    return done
def main():
    hidden = spin(flip(tile))
print("a\\tb")
tile = ["##.", "...", "#.."]
main()
"""


def inside_spin():
    controls = controls_on(TURNING)
    controls.search.find("line=4")
    return controls, controls.player.step.state


def test_the_listings_at_a_step():
    _, state = inside_spin()
    calls = calls_of(state)
    assert [it[:3] for it in calls[:2]] == [("spin", "day.py:4", True), ("main", "day.py:7", False)]
    assert [it[:3] for it in helpers_of(state, calls)] == [
        ("spin", "transpose, 1 time", True),
        ("flip", "flip-tb, 1 time", False),
    ]
    rows = [(row.label, row.is_changed) for row in variables_in_scope(state)]
    assert (rows[0], rows[-1]) == (("done", True), ("tile", False))
    assert output_of(state) == ["a       b"]


def test_the_page_stores_the_lines_that_the_terminal_draws():
    controls, state = inside_spin()
    store = PanelStore(ArrayStore())
    _, calls, helpers, _ = store.add(state)
    rows, panels, text = [*store.rows], [*store.panels], screen(controls, (160, 60))
    lines = [f"{rows[n][0]} {rows[n][1]}" for n in panels[calls]]
    lines += [f"{rows[n][0]}: {rows[n][1]}" for n in panels[helpers]]
    assert len(lines) == 5
    assert [line for line in lines if line not in text] == []
