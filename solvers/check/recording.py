"""Record one run of a checked program, in its scratch copy."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import mkdtemp

from solvers.check.environment import environment
from solvers.check.printed import plain
from solvers.check.run import Run, Stream, kill
from solvers.check.scratch import Scratch
from solvers.recorder.launch import Capture, Launch, probing


def record(
    command: Sequence[str], scratch: Scratch, data: bytes, timeout: float
) -> tuple[Capture, Run]:
    """What the probe saw, with the user's own paths in it; and the run, to be judged."""
    scratch.put(data)
    folder = Path(mkdtemp(dir=scratch.folder))
    with scratch.input.open("rb") as fed:
        options = {"cwd": scratch.twin(scratch.here), "stdin": fed, "start_new_session": True}
        launch = Launch(scratch.command(command), folder, timeout, options)

        def note_running(_: int) -> None:
            scratch.running = launch.pid

        try:
            capture = launch.run(
                probing(environment(scratch, data), folder / "events"), note_running
            )
        finally:
            kill(scratch)
    known = scratch.as_the_user_knows
    events = [
        tuple(known(each) if isinstance(each, str) else each for each in event)
        if event[0] in ("file", "site", "stack")
        else event
        for event in capture.events
    ]
    out, err = (known(data.decode(errors="replace")) for data in (capture.stdout, capture.stderr))
    failure = "failed" * bool(capture.status)
    run = Run(Stream("stdout", plain(out)), Stream("stderr", plain(err)), failure)
    return capture._replace(events=events, stdout=out.encode(), stderr=err.encode()), run
