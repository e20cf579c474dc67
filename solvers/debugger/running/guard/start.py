"""Install the parts of the guard that the environment asks for."""

from __future__ import annotations

import marshal
import os
import sys
from _frozen_importlib_external import PathFinder

from .aocd import PATCHES
from .overlay import Overlay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class _Patcher:
    """A finder of modules, which patches certain ones as soon as they have run."""

    def __init__(self, patches: dict[str, Callable[[Any], None]]) -> None:
        self._patches = patches

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        spec: Any = PathFinder.find_spec(name, path) if name in self._patches else None
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_patch(module: Any) -> None:
                load(module)
                self._patches[name](module)

            spec.loader.exec_module = load_and_patch
        return spec


def install() -> None:
    patches: dict[str, Callable[[Any], None]] = {}
    if "FLIPSTEP_CHECK" in os.environ:
        patches.update(PATCHES)
    if folder := os.environ.get("FLIPSTEP_GUARD"):
        patches.update(_confine(folder))
    sys.meta_path.insert(0, _Patcher(patches))


def _confine(folder: str) -> dict[str, Callable[[Any], None]]:
    """Gives the patches for modules that are not loaded yet."""
    with open(os.path.join(folder, "guard"), "rb") as file:
        settings = marshal.load(file)
    reports, plain_open = os.path.join(folder, "reports"), open
    reported: set[tuple[str, str]] = set()

    def report(kind: str, target: str = "") -> None:
        if (kind, target) not in reported and len(reported) < 100:
            reported.add((kind, target))
            with plain_open(reports, "ab") as file:
                file.write(os.fsencode(f"{kind}\0{target}\0"))

    overlay = None
    if settings["writable"] is not None:
        overlay = Overlay(os.path.join(folder, "overlay"), settings["writable"], report)
    if settings["audits"]:
        from .auditing import Auditor

        report("loaded")
        sys.addaudithook(Auditor(overlay, report).hook())
    return overlay.install() if overlay else {}
