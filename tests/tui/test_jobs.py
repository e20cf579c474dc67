"""Stopping and continuing the viewer, as a shell or `timeout` does."""

import os
import signal
import sys

from tests.terminal import END, FLIPSTEP, Terminal
from tests.waiting import polling

# Owns the terminal, starts its arguments as a background job, and waits for that to stop.
SHELL = """
import fcntl, os, signal, subprocess, sys, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
job = subprocess.Popen(sys.argv[1:], process_group=0)
assert os.WIFSTOPPED(os.waitpid(job.pid, os.WUNTRACED)[1])
{}
os.kill(job.pid, signal.SIGCONT)
sys.exit(128 - job.wait() if job.wait() < 0 else job.wait())"""


def in_background(then):
    return Terminal([sys.executable, "-c", SHELL.format(then), *FLIPSTEP, "origami-small"])


def assert_still_works(terminal):
    terminal.wait_for("Step 1/")
    terminal.send(END)
    terminal.wait_for("Part 2 FOLD")
    terminal.send("q")
    assert terminal.wait_exit() == 0
    terminal.assert_usable()


def test_a_background_viewer_can_be_ended_without_touching_the_terminal():
    with in_background("os.kill(job.pid, signal.SIGTERM)") as terminal:
        assert (terminal.wait_exit(), terminal.output) == (143, b"")


def test_a_background_viewer_opens_once_it_is_in_the_foreground():
    with in_background("os.tcsetpgrp(0, job.pid)") as terminal:
        assert_still_works(terminal)


def test_ending_as_timeout_does_leaves_the_terminal_usable():
    with Terminal([*FLIPSTEP, "origami-small"]) as terminal:
        terminal.wait_for("Step 1/")
        for number in (signal.SIGTERM, signal.SIGTERM, signal.SIGCONT, signal.SIGCONT):
            terminal.process.send_signal(number)
        assert terminal.wait_exit() == 143
        terminal.assert_usable()


def test_a_stray_sigcont_repaints_and_does_no_harm():
    with Terminal([*FLIPSTEP, "origami-small"]) as terminal:
        terminal.wait_for("Step 1/")
        terminal.output = b""
        terminal.process.send_signal(signal.SIGCONT)
        for _ in polling(lambda: b"\x1b[?1049h" in terminal.output):
            terminal.read(0.05)
        terminal.output = terminal.output.partition(b"\x1b[?1049h")[2]
        assert_still_works(terminal)


def test_a_stopped_viewer_has_given_the_terminal_back():
    with Terminal([*FLIPSTEP, "origami-small"]) as terminal:
        terminal.wait_for("Step 1/")
        terminal.process.send_signal(signal.SIGTSTP)
        for _ in polling(lambda: os.waitpid(terminal.process.pid, os.WUNTRACED | os.WNOHANG)[0]):
            terminal.read(0.05)
        terminal.drain()
        terminal.assert_usable()
        terminal.process.send_signal(signal.SIGTERM)
        terminal.process.send_signal(signal.SIGCONT)
        assert terminal.wait_exit() == 143
        terminal.assert_usable()
