"""The exported page in Firefox, which Playwright cannot drive: a script in the page reports."""

import json
import shutil
import subprocess
import threading
from html import escape
from pathlib import Path

import pytest

FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr")
pytestmark = pytest.mark.skipif(not FIREFOX, reason="firefox is not installed")

# Plays to the end, and reports that or else the first error. `dump` writes to standard output.
PLAY = """<script>
const report = (result) => dump(`\\nresult ${JSON.stringify(result)}\\n`);
onerror = (error) => report({ error });
onunhandledrejection = ({ reason }) => report({ error: String(reason) });
const until = async (test) => {
  while (!test()) await new Promise((done) => setTimeout(done, 50));
};
(async () => {
  await until(() => steps);
  keys.Home(), setSpeed(64), keys.p();
  await until(() => !playing);
  const { canvas } = sides[0];
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const colours = new Set(new Uint32Array(data.buffer));
  report({ ended: index === steps.length - 1, drawn: colours.size > 1 });
})();
</script>"""


def played(html):
    """Open this page, and return what it reports."""
    Path("page.html").write_text(html, "utf-8")
    Path("profile").mkdir()
    Path("profile/user.js").write_text('user_pref("browser.dom.window.dump.enabled", true);')
    command = [FIREFOX, "--headless", "--offline", "--profile", "profile"]
    command.append(Path("page.html").absolute().as_uri())
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as firefox:
        deadline = threading.Timer(120, firefox.kill)
        deadline.start()
        line = next((it for it in firefox.stdout if it.startswith("result ")), "null")
        deadline.cancel()
        firefox.terminate()
    return json.loads(line.removeprefix("result "))


def test_a_page_plays_inside_a_frame(flipstep):
    flipstep("export", "jigsaw-small", "-o", "out.html")
    page = escape(Path("out.html").read_text("utf-8") + PLAY)
    frame = f'<meta charset="utf-8"><iframe width=1000 height=700 srcdoc="{page}"></iframe>'
    assert played(frame) == {"ended": True, "drawn": True}


def test_a_grid_wider_than_any_canvas_is_drawn(flipstep):
    Path("wide.py").write_text("def wide():\n    yield ['#.' * 35_000, '##' * 35_000]\n")
    flipstep("trace", "-o", "out.html", "wide.py:wide")
    assert played(Path("out.html").read_text("utf-8") + PLAY) == {"ended": True, "drawn": True}
