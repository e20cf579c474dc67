"""The keys that lead to a notice, to a helper's example, and to where a value came from."""

from solvers.debugger.trace.traced import program_of
from tests.support import Clock
from tests.trace.recording import COMMAND, recorded
from tests.tui.driving import screen_text, synchronous, until
from tui.viewer.app.application import Flipstep, Settings
from tui.viewer.recordings.programs import recording_of_traced

SOURCE = """\
def turn(dx, dy):
    return dy, -dx
room = ["#..", "...", "..#"]
r = 0
above = room[r - 1][r]
dx, dy = turn(0, -1)
room[dy][dx + 9]
"""


@synchronous
async def test_keys_and_a_click_follow_each_lead(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recording = recording_of_traced(program_of(recorded(SOURCE), COMMAND))
    app = Flipstep(recording, Settings(clock=Clock(), animate=False))
    async with app.run_test(size=(120, 40)) as pilot:
        player, lines = app.screen.player, screen_text(app).splitlines()
        assert "!" in next(line for line in lines if line.startswith(" Step "))
        assert any("!   `r - 1` is -1" in line for line in lines)
        await pilot.press("u")
        assert player.step.fields["line"] == 6
        await pilot.press("a", "enter")
        await until(lambda: player.step.kind == "notice")
        lines = screen_text(app).splitlines()
        await pilot.click(
            offset=(110, next(n for n, it in enumerate(lines) if "turn: turns" in it))
        )
        assert player.step.fields["function"] == "turn"
