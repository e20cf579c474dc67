"""The `Plan`: what flipstep asks of the probe in one run."""

from __future__ import annotations

import marshal
import os

from ..events import PLAN_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Plan:
    """What flipstep asks of the probe in one run. `running/probing.py` writes it.

    The guard works in every Python that the run starts, if one of these is set:

        limits         what the program may write, and whether the guard must refuse its sends
        puzzle_input   the path of the file that advent-of-code-data is served

    The `task`, if there is one, is done by only one Python. With none of the following keys it is
    to record the program, in more detail for the functions that `focus` lists and the variables
    that `shown` does.

        generator      record only what the generator of this name yields
        puzzle         record nothing, and run `check`'s hooks; see `patching/`
        bench          record nothing, and try a helper on sample grids; see `bench/`

    A recording may also have `old_folders` and `effects`, for which see `versions.py`, and
    `input_if_missing`: a file to open in place of an input file that does not exist.
    """

    def __init__(self, folder: str, boot: str) -> None:
        with open(os.path.join(folder, PLAN_FILE), "rb") as file:
            fields = marshal.load(file)
        self.folder, self.boot = folder, boot
        self.limits: dict[str, Any] | None = fields["limits"]
        self.puzzle_input: str | None = fields["puzzle_input"]
        self.task: dict[str, Any] | None = fields["task"]
        self._added_variables: list[str] = fields["added_variables"]

    @property
    def has_guard(self) -> bool:
        return self.limits is not None or self.puzzle_input is not None

    def restore_environment(self) -> None:
        """Remove what flipstep added to the environment, except what a child's guard needs."""
        for name in self._added_variables:
            os.environ.pop(name, None)
        if not self.has_guard:
            os.environ.pop("FLIPSTEP_PROBE", None)
            paths = os.environ.pop("PYTHONPATH", "").split(os.pathsep)
            if own := [path for path in paths if path != self.boot]:
                os.environ["PYTHONPATH"] = os.pathsep.join(own)
