"""Which ink a value or a variable gets. Each keeps its own from step to step where it can."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solvers.caching import run_cache
from tui.draw.roles import SETS, Role, Roles

_LOUD = (Role.GOOD, Role.MERGED, Role.OTHER_INK, Role.LINE, Role.MONSTER, Role.TEXT, Role.WATER)
_QUIET = (Role.WATER, Role.GHOST, Role.IDLE)
_MOTLEY = (Role.RULE, Role.IDLE, Role.WALL, Role.WATER)  # many kinds in more hues would be noise
_PLAIN = (ord("#"), ord("█"), 1, "#", "█")
_MOST_KINDS = 200


def inks_of(kinds: Sequence[Any], *, is_quiet: bool = False) -> dict[Any, Role]:
    """Return a role for each kind of cell: a character's code, a number or a text."""
    quiet = _MOTLEY if len(kinds) > len(_QUIET) + 1 else _QUIET
    plain, choices = (Role.WALL, quiet) if is_quiet else (Role.INK, _LOUD)
    roles: dict[Any, Role] = {}
    for kind in sorted(kinds[:_MOST_KINDS]):
        first = (sum(map(ord, kind)) if isinstance(kind, str) else int(kind)) % len(choices)
        wanted = choices[first:] + choices[:first]
        free = next((role for role in wanted if role not in roles.values()), wanted[0])
        roles[kind] = plain if len(kinds) == 1 or kind in _PLAIN else free
    return roles


def kind_roles(values: NDArray[Any], inks: dict[Any, Role]) -> Roles:
    """Return a value that has no ink is left clear."""
    roles = np.zeros(values.shape, np.uint8)
    for kind, role in inks.items():
        roles[values == kind] = role
    return roles


@run_cache(8)
def _given(_program: Hashable) -> dict[str, Role]:
    return {}


def set_inks(program: Hashable, names: Sequence[str]) -> dict[str, Role]:
    """Return an ink for each name, in the order of first drawing. No two in a picture share."""
    given = _given(program)
    inks: dict[str, Role] = {}
    for name in sorted(names, key=lambda name: name not in given):
        free = [role for role in SETS if role not in inks.values()] or [*SETS]
        rarest = min(free, key=[*given.values()].count)
        inks[name] = given[name] if given.setdefault(name, rarest) in free else rarest
    return inks
