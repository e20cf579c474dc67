"""A yes-or-no question at the terminal."""

import sys
import textwrap

from solvers.words import printable


def confirm(question: str) -> bool:
    """Return whether the user answers yes.

    With no terminal, nothing is asked and the answer is no.
    """
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    print(textwrap.fill(f"{printable(question)} [y/N]", 79), end=" ", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
