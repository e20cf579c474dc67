"""Where `flipstep` and `python -m tui` begin: two settings that must precede every import."""

import gc
import os

_THREADS = "OPENBLAS_NUM_THREADS"


def main() -> int:
    # Imports and traces make many objects and no garbage, so looking for it often only slows them.
    gc.set_threshold(100_000, 50)
    # numpy would start a thread for each core, for linear algebra that is never done.
    ours = _THREADS not in os.environ
    os.environ.setdefault(_THREADS, "1")
    from tui import cli

    if ours:
        del os.environ[_THREADS]  # programs that we run must not inherit it
    cli.end_cleanly_on_signals()
    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
