"""Make Poetry, Pipenv, PDM and Hatch work in a copy of the project.

They choose a virtual environment by the project's path. Left alone, each would make a new, empty
one for the copy, and leave it behind.
"""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from solvers import limits
from solvers.debugger.running.project_copy import ProjectCopy

_PROJECT_FILES = {
    "poetry": "poetry.lock",
    "pipenv": "Pipfile",
    "pdm": "pdm.lock",
    "hatch": "hatch.toml",
}
_PYTHON = re.compile(r"py(thon|py)?[\d.]*")


def configure_package_managers(copy: ProjectCopy, command: Sequence[str]) -> dict[str, str]:
    """Return the variables that the command's tools need, and add their venvs to `copy.venvs`."""
    variables: dict[str, str] = {}
    for name in _PROJECT_FILES:
        if not (tool := _tool_command(name, command, copy.original_cwd)):
            continue
        spare = str(copy.folder / name)  # for an environment that has yet to be made
        if name == "poetry":
            variables["POETRY_VIRTUALENVS_PATH"] = spare
            if venv := _find_venv(copy, [*tool, "env", "info", "--path"]):
                # Poetry ignores an active environment while conda's "base" is active too.
                variables |= {"VIRTUAL_ENV": str(venv), "CONDA_DEFAULT_ENV": ""}
        elif name == "pipenv":
            variables["WORKON_HOME"] = spare
            if venv := _find_venv(copy, [*tool, "--venv"]):
                variables |= {"WORKON_HOME": str(venv.parent), "PIPENV_CUSTOM_VENV_NAME": venv.name}
        elif name == "pdm":  # which finds the user's venv through .pdm-python, or as .venv
            variables["PDM_VENV_IN_PROJECT"] = "1"
        else:  # Hatch would install the copy into the user's environment, so it gets its own
            variables["HATCH_DATA_DIR"] = spare
            variables["HATCH_ENV_TYPE_VIRTUAL_PATH"] = os.path.join(spare, "venv")
            _prepare_hatch(copy, tool, command[len(tool) :], variables)
    return variables


def _tool_command(name: str, command: Sequence[str], cwd: Path) -> Sequence[str]:
    """Return the words that start this tool, or none if the command does not seem to use it.

    The command may name the tool, as in `poetry run ...`, or be a script or makefile that calls it.
    """
    stems = [os.path.basename(word).lower().removesuffix(".exe") for word in command]
    if name in stems and "run" in command[stems.index(name) :]:
        return command[: command.index("run", stems.index(name))]
    has_file = any(os.path.exists(folder / _PROJECT_FILES[name]) for folder in (cwd, *cwd.parents))
    is_mentioned = any(f"{name} run" in word for word in command)
    may_call = not _PYTHON.fullmatch(stems[0]) and stems[0] not in _PROJECT_FILES
    path = shutil.which(name) if may_call and (has_file or is_mentioned) else None
    return [path] if path else []


def _find_venv(copy: ProjectCopy, query: Sequence[str]) -> Path | None:
    """Ask a tool for its venv, in the original folder, where the tool knows the answer."""
    lines = _output_of(query, copy.original_cwd, {"PYTHONIOENCODING": "utf-8"}).splitlines()
    if not lines or not os.path.isabs(lines[-1]) or not os.path.isdir(lines[-1]):
        return None
    copy.venvs.append(Path(lines[-1]))
    return Path(lines[-1])


def _prepare_hatch(
    copy: ProjectCopy, hatch: Sequence[str], arguments: Sequence[str], variables: Mapping[str, str]
) -> None:
    """Have Hatch make its environment now, so that this does not count against a run's time."""
    if len(arguments) > 1 and arguments[0] == "run":
        name, colon, _ = arguments[1].partition(":")
        python = f"{name}:python" if colon else "python"
        command = copy.redirected([*hatch, "run", python, "-V"])
        _output_of(command, copy.copy_of(copy.original_cwd), variables)


def _output_of(command: Sequence[str], folder: Path, variables: Mapping[str, str]) -> str:
    """Return a tool's output, or "" if it fails: the program's own run will then show why."""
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
