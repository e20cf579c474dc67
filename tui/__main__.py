"""Where `flipstep` and `python -m tui` begin: what must precede the slow imports."""

import gc
import os

from tui.system.signals import end_on_signals

_THREADS = "OPENBLAS_NUM_THREADS"


def main() -> int:
    end_on_signals()
    # Imports and traces make many objects and no garbage, so looking for it often only slows them.
    gc.set_threshold(100_000, 50)
    # numpy would start a thread for each core, for linear algebra that is never done.
    ours = _THREADS not in os.environ
    os.environ.setdefault(_THREADS, "1")
    from tui.cli import parser as cli

    if ours:
        del os.environ[_THREADS]  # programs that we run must not inherit it
    try:
        return cli.main()
    finally:
        gc.freeze()  # or Python searches everything for garbage once more as it exits


if __name__ == "__main__":
    raise SystemExit(main())
