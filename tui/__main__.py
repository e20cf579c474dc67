"""The entry point of `flipstep` and `python -m tui`: set-up that must precede the slow imports."""

import gc
import os
import signal

_THREADS = "OPENBLAS_NUM_THREADS"


def main() -> int:
    # During the imports there is nothing to clean up, so Ctrl-C just exits, with no traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Imports and traces make many objects and no garbage, so looking for it often only slows them.
    gc.set_threshold(100_000, 50)
    # numpy would start a thread for each core, for linear algebra that is never done.
    was_unset = _THREADS not in os.environ
    os.environ.setdefault(_THREADS, "1")
    from solvers.cleanup import end_on_signals
    from tui.cli.commands import parser

    if was_unset:
        del os.environ[_THREADS]  # users' programs must not inherit it
    end_on_signals()
    try:
        return parser.main()
    finally:
        gc.freeze()  # or Python searches everything for garbage once more as it exits


if __name__ == "__main__":
    raise SystemExit(main())
