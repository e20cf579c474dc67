"""What a confined run may do, and the record of what it was refused."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from solvers.words import clipped, listed

_DENIED = re.compile(r"EACCES|EPERM|denied|not permitted", re.IGNORECASE)
_NO_SUCH_HOST = re.compile(r"gaierror|name resolution|NameResolution|getaddrinfo")
_TRACEBACK = "Traceback (most recent call last)"
_NAMED = 2  # refusals that a message lists


@dataclass(frozen=True)
class Confinement:
    """The limits of a run. It may send nothing, and write only below `writable`.

    If `writable` is None, it may write anywhere.
    """

    writable: tuple[Path, ...] | None


OFFLINE = Confinement(writable=None)


class Refusal(NamedTuple):
    """One thing that a run tried and was not allowed. `target` is its path or address."""

    kind: Literal["send", "write", "other"]
    target: str

    def __str__(self) -> str:
        if self.kind == "write":
            home, path = os.path.expanduser("~"), self.target
            if path.startswith(home + os.sep):
                path = "~" + path.removeprefix(home)
            return f"a write to {clipped(path, 200)}"
        if self.kind == "other":
            return self.target
        if self.target.endswith(":53"):
            return "a look-up of a host name"
        return f"a connection to {clipped(self.target, 200)}"


def describe_refusals(refusals: Sequence[Refusal]) -> str:
    """Return a line such as "flipstep refused a write to ~/answers.json.", or "" for none."""
    texts = list(dict.fromkeys(map(str, sorted(refusals, key=lambda it: it.kind))))
    if len(texts) > _NAMED:
        texts[_NAMED:] = [f"{len(texts) - _NAMED} more"]
    return f"flipstep refused {listed(texts)}." if texts else ""


def mentions_denial(stderr: str) -> bool:
    """Return whether an error message speaks of a missing permission, in any language's words."""
    return _DENIED.search(stderr) is not None


def may_explain_failure(refusals: Sequence[Refusal], stderr: str) -> bool:
    """Return whether a run may have failed because of a refusal, and not by its own fault.

    A failed write is reported as a missing permission, or with the file's name. A failed send is
    reported in too many ways to list, so it counts unless a Python traceback shows another error.
    """
    if not refusals:
        return False
    error = stderr.strip().rpartition("\n")[2]
    names = (os.path.basename(it.target) for it in refusals if it.kind == "write")
    is_named = any(re.search(rf"(?<![\w.]){re.escape(name)}(?!\w)", error) for name in names)
    if is_named or mentions_denial(stderr):
        return True
    has_other_error = _TRACEBACK in stderr and not _NO_SUCH_HOST.search(stderr)
    return any(it.kind != "write" for it in refusals) and not has_other_error
