"""Install the parts of the guard that the plan asks for."""

from __future__ import annotations

import os
import sys

from ..events import EventWriter
from ..imports import patch_on_import
from .aocd import aocd_patches
from .overlay import Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_MOST_REPORTS = 100


def install_guard(folder: str, limits: dict[str, Any] | None, puzzle_input: str | None) -> None:
    patches = aocd_patches(puzzle_input) if puzzle_input else {}
    if limits:
        patches.update(_confine(folder, **limits))
    patch_on_import(patches.get)


def _confine(
    folder: str, writable: list[str] | None, audits: bool
) -> dict[str, Callable[[Any], None]]:
    """Enforce the limits, and return the patches for modules that are not loaded yet."""
    reported: set[tuple[str, str]] = set()

    def report(kind: str, target: str = "") -> None:
        if (kind, target) not in reported and len(reported) < _MOST_REPORTS:
            reported.add((kind, target))
            events = EventWriter(folder)  # opened each time, as the program may close any file
            events.open()
            events.write("guard", kind, target)
            events.close()

    overlay = None
    if writable is not None:
        overlay = Overlay(os.path.join(folder, "overlay"), writable, report)
    if audits:
        from .auditing import Auditor

        report("loaded")
        sys.addaudithook(Auditor(overlay, report).hook())
    return overlay.install() if overlay else {}
