"""Masking the secrets in a run as it ends, so that no screen or export can show them."""

import marshal
import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import Any

from solvers import masking
from solvers.debugger.running.run import Event, Run

_masking_lock = Lock()  # runs in several threads must give a secret the same mask


def masked_run(run: Run, command: Sequence[str], folder: Path) -> Run:
    """Return the run with its output, source and values masked. `folder` is its temporary folder.

    Its `stdin` and the paths of its files are not masked, since they are used again.
    """
    with _masking_lock:
        _learn_secrets(run, command, folder)
        return replace(
            run,
            stdout=run.stdout._replace(data=masking.masked_data(run.stdout.data)),
            stderr=run.stderr._replace(data=masking.masked_data(run.stderr.data)),
            events=list(map(_masked_event, run.events)),
        )


def _learn_secrets(run: Run, command: Sequence[str], folder: Path) -> None:
    """Show `masking` the places from which this run may have taken a secret."""
    masking.learn_settings(os.environ.items())
    masking.learn_settings(word.partition("=")[::2] for word in command)
    named = [word.rpartition("=")[2] for word in command]
    named += [event[1] for event in run.events if event[0] == "file"]
    files = [Path(name).absolute() for name in named if os.path.isfile(name)]
    masking.learn_folders([Path.cwd(), folder, *(file.parent for file in files)])
    for file in {*files, *(Path(event[1]) for event in run.events if event[0] == "opened")}:
        masking.learn_file(file)
    masking.learn_grids(run.stdin.decode(errors="replace"))


def _masked_event(event: Event) -> Event:
    if event[0] != "journal":
        return tuple(map(_masked_except_paths, event))
    if not masking.may_hold_secret(event[1]):
        return event
    entries = masking.masked_data(marshal.loads(event[1]))
    return event[0], marshal.dumps(entries, 4), *event[2:]


def _masked_except_paths(data: Any) -> Any:
    if type(data) is dict:
        return {key: _masked_except_paths(value) for key, value in data.items()}
    if type(data) in (tuple, list):
        return type(data)(map(_masked_except_paths, data))
    masked = masking.masked_data(data)
    return data if masked != data and type(data) is str and os.path.isfile(data) else masked
