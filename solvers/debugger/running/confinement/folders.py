"""The folders that a confined run may write to: its own, and the caches of its tools."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

from solvers.debugger.running.confinement.rules import Confinement

# The variable that moves each cache, and its usual place. {cache} is the system's cache folder.
_MOVABLE = {
    "BUN_INSTALL_CACHE_DIR": "~/.bun/install/cache",
    "CABAL_DIR": "~/.cabal",
    "CARGO_HOME": "~/.cargo",
    "CCACHE_DIR": "{cache}/ccache",
    "COURSIER_CACHE": "{cache}/coursier",
    "CRYSTAL_CACHE_DIR": "~/.cache/crystal",
    "DENO_DIR": "{cache}/deno",
    "GOCACHE": "{cache}/go-build",
    "GOMODCACHE": "~/go/pkg/mod",
    "GRADLE_USER_HOME": "~/.gradle",
    "NUGET_PACKAGES": "~/.nuget/packages",
    "PDM_CACHE_DIR": "{cache}/pdm",
    "PIPENV_CACHE_DIR": "{cache}/pipenv",
    "POETRY_CACHE_DIR": "{cache}/pypoetry",
    "STACK_ROOT": "~/.stack",
    "UV_CACHE_DIR": "~/.cache/uv",
    "ZIG_GLOBAL_CACHE_DIR": "~/.cache/zig",
    "npm_config_cache": "~/.npm",
}
_FIXED = (
    *("~/.dotnet", "~/.local/share/NuGet", "/tmp/.dotnet", "~/.m2", "~/.ivy2", "~/.sbt"),
    *("~/.julia", "~/.rustup", "~/.config/go/telemetry", "~/.cache/nim", "~/.cache/clang"),
    *("~/.cache/org.swift.swiftpm", "{cache}/matplotlib", "{cache}/sccache", "{cache}/pip"),
)
# Launchers would otherwise look for updates, which would be reported as the program's own sends.
_STAY_OFFLINE = {
    "CARGO_NET_OFFLINE": "true",
    "DOTNET_CLI_TELEMETRY_OPTOUT": "1",
    "UV_OFFLINE": "1",
    "npm_config_update_notifier": "false",
}


def confined_to(folder: Path, environment: Mapping[str, str]) -> tuple[Confinement, dict[str, str]]:
    """Return the confinement for this folder, and the variables that keep tools within it."""
    temporary = folder / "tmp"
    temporary.mkdir(exist_ok=True)
    caches, variables = _tool_caches(environment, folder / "caches")
    variables |= dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(temporary))
    return Confinement((folder.resolve(), *caches)), variables


def _tool_caches(environment: Mapping[str, str], spare: Path) -> tuple[list[Path], dict[str, str]]:
    """Return the caches that exist, and the variables that move each missing one to
    below `spare`.
    """
    cache = environment.get("XDG_CACHE_HOME") or "~/.cache"
    if sys.platform == "darwin":
        cache = "~/Library/Caches"

    def expanded(place: str) -> Path:
        return Path(os.path.expanduser(place.replace("{cache}", cache)))

    places = {name: expanded(environment.get(name) or usual) for name, usual in _MOVABLE.items()}
    existing = [path for path in (*places.values(), *map(expanded, _FIXED)) if os.path.isdir(path)]
    moved = {name: str(spare / name) for name, path in places.items() if path not in existing}
    return [path.resolve() for path in existing], _STAY_OFFLINE | moved
