"""Print the user's tracebacks without the probe's own frames."""

from __future__ import annotations

import sys

from ..encode import OURS


def print_traceback(error: BaseException) -> None:
    """Print a traceback as Python would, but for the frames that are in flipstep's files."""
    cause: BaseException | None = error
    for _ in range(20):  # causes may form a ring
        if cause:
            entries, entry = [], cause.__traceback__
            while entry:
                if not entry.tb_frame.f_code.co_filename.startswith(OURS):
                    entries.append(entry)
                entry = entry.tb_next
            for outer, inner in zip(entries, [*entries[1:], None]):
                if outer.tb_next is not inner:  # to set it takes as long as the rest is deep
                    outer.tb_next = inner
            cause.__traceback__ = entries[0] if entries else None
            cause = cause.__cause__ or cause.__context__
    sys.last_value, sys.last_traceback = error, error.__traceback__
    sys.excepthook(type(error), error, error.__traceback__)
