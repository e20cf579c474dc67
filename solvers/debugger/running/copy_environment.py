"""The environment variables of a program that runs in a copy of the project."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from solvers.debugger.running.package_managers import configure_package_managers
from solvers.debugger.running.project_copy import ProjectCopy


def environment_for(copy: ProjectCopy, command: Sequence[str]) -> dict[str, str]:
    """Return the user's environment, changed so that it leads to the copy and not the original."""
    changes = configure_package_managers(copy, command)  # first, since it may find a venv
    changes |= {
        "PYTHONPATH": os.pathsep.join(map(str, _python_path(copy))),
        "PWD": str(copy.copy_of(copy.original_cwd)),
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONUNBUFFERED": "1",  # so that what it printed before a hang is seen
        "PYTHONIOENCODING": "utf-8",
        "MPLBACKEND": "Agg",  # a plot must not open a window on every run
    }
    if copy.venvs or "UV_PROJECT_ENVIRONMENT" in os.environ:
        changes["UV_NO_SYNC"] = "1"  # or uv would point the user's venv at the copy
    if target := os.environ.get("CARGO_TARGET_DIR"):
        changes["CARGO_TARGET_DIR"] = str(copy.copy_of(Path(target).absolute()))
    return {**os.environ, **changes}


def _python_path(copy: ProjectCopy) -> Iterator[Path]:
    """Yield the user's PYTHONPATH and editable installs, with the copy in place of the project."""
    for path in map(Path, filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))):
        yield copy.copy_of(path) if copy.is_in_project(path) else path
    for venv in copy.venvs:
        for pattern in ("lib/*/site-packages/*.pth", "Lib/site-packages/*.pth"):
            for file in venv.glob(pattern):
                paths = map(Path, file.read_text(errors="replace").splitlines())
                yield from map(copy.copy_of, filter(copy.is_in_project, paths))
