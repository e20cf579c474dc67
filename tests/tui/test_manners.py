"""In pipes, loops and other people's environments, as real processes."""

import json
import os
import signal
import subprocess
import sys
from threading import Timer

import pytest

from tests.support import sample
from tests.terminal import END, FLIPSTEP, Terminal
from tests.waiting import polling
from tui.cli import writing


@pytest.mark.parametrize(("options", "status"), [([], 1), (["--json"], 1), (["--part1", "x"], 2)])
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_keeps_the_status(options, status, unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    reader, writer = os.pipe()
    os.close(reader)
    command = [*FLIPSTEP, "check", "mirrors-small", "--part2", "5", *options]
    assert subprocess.run(command, stdout=writer, stderr=writer).returncode == status
    os.close(writer)


@pytest.mark.parametrize(("trap", "status"), [("", -signal.SIGINT), ("trap '' INT;", 0)])
def test_an_interrupt_ends_it_by_that_signal_unless_it_was_ignored(trap, status, tmp_path):
    os.mkfifo(fifo := tmp_path / "in")
    command = ["sh", "-c", f'{trap} exec "$@"', "sh", *FLIPSTEP, "solve", fifo]
    process = subprocess.Popen(
        command,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with fifo.open("w") as pipe:  # which waits until it is reading
        pipe.write(sample("mirrors-small"))
        pipe.flush()
        process.send_signal(signal.SIGINT)
    assert process.wait(60) == status


def test_ctrl_z_suspends_and_going_on_repaints():
    with Terminal([*FLIPSTEP, "origami-small"]) as terminal:
        terminal.wait_for("Step 1/")
        terminal.send("\x1a")
        for _ in polling(lambda: os.waitpid(terminal.process.pid, os.WUNTRACED | os.WNOHANG)[0]):
            terminal.read(0.05)
        terminal.drain()
        terminal.assert_usable()
        terminal.output = b""
        terminal.process.send_signal(signal.SIGCONT)
        terminal.wait_for("Step 1/")


def test_a_byte_that_is_no_utf8_is_ignored_and_the_picture_can_be_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Terminal([*FLIPSTEP, "origami-small"]) as terminal:
        terminal.wait_for("Step 1/")
        os.write(terminal.fd, b"\xe9")
        terminal.send(END + "y")
        terminal.wait_for("Y saves them as a file")
        terminal.send("Y")
        terminal.wait_for("Saved flipstep-origami-")
    assert next(tmp_path.glob("*.txt")).read_text().startswith("####")


def test_the_file_on_stdin_is_not_overwritten(tmp_path):
    (path := tmp_path / "in.txt").write_text(sample("mirrors-small"))
    with path.open() as stdin:
        done = subprocess.run([*FLIPSTEP, "export", "-", "-o", path], stdin=stdin)
    assert (done.returncode, path.read_text()) == (2, sample("mirrors-small"))


def test_a_reproducer_that_cannot_be_written_is_not_said_to_be_saved(flipstep, tmp_path):
    (tmp_path / "in").write_text(sample("mirrors-small"))
    (tmp_path / "small").symlink_to("absent/small")
    program = "print('Part 1:', len(open('in').read()))"
    status, out, err = flipstep(
        "check", "in", "--reproducer", "small", "--", sys.executable, "-c", program
    )
    assert (status, "saved as" in out, "cannot be written" in err) == (2, False, True)


def test_without_pip_the_hint_for_pillow_uses_uv(flipstep, monkeypatch):
    monkeypatch.setattr(writing, "_has_pillow", lambda: False)
    monkeypatch.setattr(writing, "find_spec", lambda _: None)
    assert "uv pip install --python" in flipstep("export", "origami", "-o", "a.gif")[2]


def test_it_draws_for_textual_serve(monkeypatch):
    monkeypatch.setenv("TEXTUAL_DRIVER", "textual.drivers.web_driver:WebDriver")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(FLIPSTEP, **pipes) as process:
        (watchdog := Timer(60, process.kill)).start()
        output = bytearray()

        def wait_for(text):
            for _ in polling(lambda: text in output):
                output.extend(chunk := process.stdout.read1())
                assert chunk, output

        wait_for(b"Orientation bench")
        process.stdin.write(b"D\0\0\0\1\r")  # enter, before the page has had the focus
        process.stdin.flush()
        wait_for(b"Step ")
        packet = json.dumps({"type": "quit"}).encode()
        process.communicate(b"M" + len(packet).to_bytes(4) + packet, timeout=60)
        watchdog.cancel()
    assert (output.startswith(b"__GANGLION__"), process.returncode) == (True, 0)
