"""Patch a library just after it is imported, so that the probe need not import it itself."""

from __future__ import annotations

import sys
from _frozen_importlib_external import PathFinder

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    PatchFor = Callable[[str], Callable[[Any], None] | None]


def patch_on_import(patch_for: PatchFor) -> None:
    """Patch modules as they are imported. `patch_for` maps a module's name to its patch or None."""
    sys.meta_path.insert(0, _PatchingFinder(patch_for))


class _PatchingFinder:
    def __init__(self, patch_for: PatchFor) -> None:
        self._patch_for = patch_for

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        patch = self._patch_for(name)
        spec: Any = PathFinder.find_spec(name, path) if patch else None
        if patch and spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_patch(module: Any) -> None:
                load(module)
                patch(module)

            spec.loader.exec_module = load_and_patch
        return spec
