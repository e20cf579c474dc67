"""Measure `trace --watch`.

python -m tests.benchmarks.watching                     the samples, and 200 saves in a row
python -m tests.benchmarks.watching --programs FOLDER   the times for other programs
python -m tests.benchmarks.watching --edits FOLDER      whether the place is kept

Each subfolder of the edits has before/ and after/, two copies of a program with its program.json,
and an edit.json whose `line_before` and `line_after` are one statement of the script, or of `file`.
"""

import json
import os
import shutil
import sys
import time
from argparse import ArgumentParser
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from samples import PROGRAMS, program_command
from solvers.debugger.running.launcher import Launch
from solvers.debugger.trace.traced import program_of
from tests.benchmarks.programs import programs_in
from tests.benchmarks.timing import Timed, print_table
from tests.terminal import END, HOME
from tests.waiting import polling
from tui.draw.palette import Palette
from tui.viewer.control.controls import Controls
from tui.viewer.control.reruns import Reruns, RunUpdate
from tui.viewer.recordings.programs import recording_of_traced

FLIPSTEP = str(Path(sys.executable).with_name("flipstep"))
_FRAME, _NEWS = b"Comparing", (b"differ", b"same")


@contextmanager
def copied(folder):
    with TemporaryDirectory() as scratch, chdir(shutil.copytree(folder, Path(scratch, "copy"))):
        yield


def script_in(command):
    return Path(next(word for word in command if word.endswith(".py")))


def save(script, number):
    """In place and by renaming, in turn."""
    text = script.read_bytes() + f"\n# {number}\n".encode()
    written = script.with_suffix(".new") if number % 2 else script
    written.write_bytes(text)
    written.replace(script)


def until_news(viewer, script, number):
    """Seconds from a save to the new frame, and to the line that says what changed."""
    viewer.output, started, times = b"", time.perf_counter(), []
    save(script, number)
    for words in ((_FRAME, *_NEWS), _NEWS):
        for _ in polling(lambda words=words: any(w in viewer.output for w in words), seconds=120):
            viewer.read(0.01)
        times.append(time.perf_counter() - started)
    viewer.drain(0.05)
    return times


def slowest_key(viewer, script):
    """While a save is recorded, built and compared."""
    save(script, 0)
    times = []
    while not any(word in viewer.output for word in _NEWS) or not times:
        viewer.output, started = b"", time.perf_counter()
        viewer.send((HOME, END)[len(times) % 2])
        viewer.read(10)
        times.append(time.perf_counter() - started)
        viewer.drain(0.03)
        if len(times) == 200:
            break
    return max(times)


def speed(name, command):
    with Timed([FLIPSTEP, "trace", "--", *command]) as plain:
        first = plain.opened
    with Timed([FLIPSTEP, "trace", "--watch", "--", *command]) as viewer:
        script = script_in(command)
        frames, news = zip(*(until_news(viewer, script, n) for n in range(3)), strict=True)
        key = slowest_key(viewer, script)
    return [name, *(f"{it:.2f} s" for it in (first, median(frames), median(news), key))]


def endurance(command, saves=200):
    with Timed([FLIPSTEP, "trace", "--watch", "--", *command]) as viewer:
        process, script = psutil.Process(viewer.process.pid), script_in(command)
        for number in range(1, saves + 1):
            until_news(viewer, script, number)
            if number in (10, saves // 2, saves):
                megabytes = process.memory_info().rss / 1e6
                print(f"after {number} saves: {megabytes:.0f} MB, {process.num_fds()} open files")
        for number in range(saves):  # and as many with no wait, so that runs are cut short
            save(script, number)
            viewer.read(0.03)
            time.sleep(0.03)
        viewer.drain(2)
        print(f"after {saves} hasty ones: {process.memory_info().rss / 1e6:.0f} MB")
        print(f"processes left: {len({*process.children(recursive=True), *_strays(process)})}")


def _strays(viewer):
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.cwd() == os.getcwd() and process.pid not in (viewer.pid, os.getpid()):
                yield process


def recorded(folder, here):
    """Both copies run at one path, as an edited program does."""
    program = json.loads((folder / "program.json").read_text())
    shutil.rmtree(here, ignore_errors=True)
    shutil.copytree(folder, here)
    with chdir(here), open(program["input"], "rb") as stdin:
        run = Launch(program["command"], 60, plan={}, stdin=stdin).run()
        return recording_of_traced(program_of(run, program["command"])), program["command"]


def runs_of(recording, file, line):
    """The steps of that line, by their kinds."""
    search = Controls(recording, Palette(), lambda: 0).search
    search.toggle_breakpoint(f"line={line}")
    origins, runs = recording.trace.origins, {}
    for index in search.player.stops:
        if origins[index] and Path(origins[index].file).name == file:
            runs.setdefault(recording.trace.steps[index].kind, []).append(index)
    return runs


def place_kept(folder):
    edit = json.loads((folder / "edit.json").read_text())
    with TemporaryDirectory() as scratch:
        old, command = recorded(folder / "before", Path(scratch, "copy"))
        new, _ = recorded(folder / "after", Path(scratch, "copy"))
    file = Path(edit.get("file") or script_in(command)).name
    before, after = runs_of(old, file, edit["line_before"]), runs_of(new, file, edit["line_after"])
    if not before:
        return "no step", "the line has no step to stand on"
    kind = max(before, key=lambda kind: len(before[kind]))
    middle, controls = len(before[kind]) // 2, Controls(old, Palette(), time.monotonic)
    controls.player.seek(before[kind][middle])
    Reruns(controls, None).receive(RunUpdate("", new))
    runs, index = after.get(kind, []), controls.player.index
    stood = f"run {middle + 1} of {len(before[kind])}"
    if index not in runs:
        return "other line", f"{stood}, then {new.trace.origins[index]}"
    verdict = "kept" if runs.index(index) == middle else "other run"
    return verdict, f"{stood}, then run {runs.index(index) + 1} of {len(runs)}"


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--programs", nargs="+", default=[])
    parser.add_argument("--edits", type=Path)
    args = parser.parse_args()
    if args.edits:
        verdicts = []
        for path in sorted(args.edits.resolve().glob("*/edit.json")):
            verdict, detail = place_kept(path.parent)
            verdicts.append(verdict)
            print(f"{path.parent.name}: {verdict}: {detail}", flush=True)
        print(f"the place is kept in {verdicts.count('kept')} of {len(verdicts)}")
        return
    rows, samples = [], Path(program_command("sample-jigsaw", [])[0]).parent
    commands = {
        name: [sys.executable, *(Path(word).name for word in program_command(name, []))]
        for name in PROGRAMS
    }
    chosen = [(it["name"], it["folder"], it["command"]) for it in programs_in(*args.programs)]
    for name, folder, command in chosen or [(name, samples, it) for name, it in commands.items()]:
        with copied(folder):
            rows.append(speed(name, command))
    print_table(["Program", "First frame", "Save to frame", "Save to news", "Slowest key"], rows)
    if not chosen:
        with copied(samples):
            endurance(commands["sample-walk"])


if __name__ == "__main__":
    main()
