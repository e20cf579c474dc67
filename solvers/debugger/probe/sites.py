"""A place in the source that makes entries in the journal."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_GATED_ALONE = ("write", "shared", "print", "output", "checkpoint", "show")


class Site:
    """A statement, a loop or a function that makes entries. Its `kind` is one of these.

    module, entry         a file or a call begins
    iteration             one iteration of a loop begins
    line, shared          a statement has run, and set these `names`: its own, or an outer frame's
    return, yield, exit   a function gives a value, or a loop is over
    write                 the object that `label` spells is changed
    show                  a `# flipstep:` comment is passed; `label` is its text
    index                 `label` is indexed; this makes no entries, but only samples
    print, output         the program has printed: on this line, or somewhere before it
    refresh, checkpoint   variables, or objects, are read again after code that was left out
    halted                a frame is read whole, where the program raised or was stopped

    `blocks` are the sites of the function and the loops around it, outermost first. `changed` are
    the variables whose values it may have changed in place, and `reads` those that it read. For a
    call such as `a.b()`, `method` is "b".
    """

    def __init__(self, kind: str, file: str, line: int, function: str, **more: Any) -> None:
        self.kind, self.file, self.line, self.function = kind, file, line, function
        self.last, self.label, self.method = line, "", ""
        self.columns = 0, 0  # for an index, where its expression starts and ends
        self.blocks: Sequence[int] = ()
        self.names: Sequence[str] = ()
        self.changed: Sequence[str] = ()
        self.reads: Sequence[str] = ()
        self.assigns: Sequence[str] = ()  # for an iteration, every variable that the loop may set
        vars(self).update(more)

    @property
    def is_gated_alone(self) -> bool:
        """Whether it goes on being recorded when the block around it no longer is."""
        return self.kind in _GATED_ALONE or not self.blocks
