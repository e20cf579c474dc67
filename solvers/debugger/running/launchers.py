"""Tell poetry and its like which environment to use in the copy.

They name an environment by the project's path, so each would make a new, empty one, and leave it.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from solvers import limits
from solvers.debugger.running.scratch import Scratch

_MARKS = {"poetry": "poetry.lock", "pipenv": "Pipfile", "pdm": "pdm.lock", "hatch": "hatch.toml"}
_PYTHON = re.compile(r"py(thon|py)?[\d.]*")


def settle_launchers(scratch: Scratch, command: Sequence[str]) -> dict[str, str]:
    """The variables that do so. An environment that is found joins those of the scratch copy."""
    variables: dict[str, str] = {}
    for name in _MARKS:
        if not (launcher := _launcher(name, command, scratch.here)):
            continue
        spare = str(scratch.folder / name)  # for an environment that has yet to be made
        if name == "poetry":
            variables["POETRY_VIRTUALENVS_PATH"] = spare
            if found := _environment(scratch, [*launcher, "env", "info", "--path"]):
                # Poetry ignores an active environment while conda's "base" is active too.
                variables |= {"VIRTUAL_ENV": str(found), "CONDA_DEFAULT_ENV": ""}
        elif name == "pipenv":
            variables["WORKON_HOME"] = spare
            if found := _environment(scratch, [*launcher, "--venv"]):
                variables |= {"WORKON_HOME": str(found.parent)}
                variables |= {"PIPENV_CUSTOM_VENV_NAME": found.name}
        elif name == "pdm":  # which finds the user's own through .pdm-python, or as .venv
            variables["PDM_VENV_IN_PROJECT"] = "1"
        else:  # hatch would install the copy into the user's environment, so it gets its own
            variables["HATCH_DATA_DIR"] = spare
            variables["HATCH_ENV_TYPE_VIRTUAL_PATH"] = os.path.join(spare, "venv")
            _prepare_hatch(scratch, launcher, command[len(launcher) :], variables)
    return variables


def _launcher(name: str, command: Sequence[str], here: Path) -> Sequence[str]:
    """The words before its `run`; or its name, if a script or a makefile may be calling it."""
    stems = [os.path.basename(word).lower().removesuffix(".exe") for word in command]
    if name in stems and "run" in command[stems.index(name) :]:
        return command[: command.index("run", stems.index(name))]
    is_marked = any(os.path.exists(folder / _MARKS[name]) for folder in (here, *here.parents))
    is_mentioned = any(f"{name} run" in word for word in command)
    may_call = not _PYTHON.fullmatch(stems[0]) and stems[0] not in _MARKS
    path = shutil.which(name) if may_call and (is_marked or is_mentioned) else None
    return [path] if path else []


def _environment(scratch: Scratch, question: Sequence[str]) -> Path | None:
    """Ask in the user's own folder, where the launcher knows the answer."""
    lines = _output(question, scratch.here, {"PYTHONIOENCODING": "utf-8"}).splitlines()
    if not lines or not os.path.isabs(lines[-1]) or not os.path.isdir(lines[-1]):
        return None
    scratch.environments.append(Path(lines[-1]))
    return Path(lines[-1])


def _prepare_hatch(
    scratch: Scratch, launcher: Sequence[str], rest: Sequence[str], variables: Mapping[str, str]
) -> None:
    """Install now, so that it does not count against the first run's time."""
    if len(rest) > 1 and rest[0] == "run":
        name, colon, _ = rest[1].partition(":")
        python = f"{name}:python" if colon else "python"
        command = scratch.command([*launcher, "run", python, "-V"])
        _output(command, scratch.twin(scratch.here), variables)


def _output(command: Sequence[str], folder: Path, variables: Mapping[str, str]) -> str:
    """Nothing, if it fails: the program's own run will then show the user why."""
    program = command[0] if os.path.dirname(command[0]) else shutil.which(command[0])
    try:
        return subprocess.run(
            [program or command[0], *command[1:]],
            cwd=folder,
            env={**os.environ, **variables},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=limits.BUILD_SECONDS,
            check=True,
        ).stdout.decode(errors="surrogateescape")
    except (OSError, ValueError, subprocess.SubprocessError):
        return ""
