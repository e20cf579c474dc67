"""The probe: the part of flipstep that runs inside the user's Python.

It uses only the standard library, from Python 3.9. It imports little, since every import adds to
the program's time. That is also why it uses `_ast` for `ast`, and its own `TYPE_CHECKING`.

    boot/        the sitecustomize by which Python loads it
    tasks/       reads the plan, and starts whichever of the following it needs
    guard/       confines a program's writes and sends
    rewriting/   puts the recorder's hooks into the user's code
    recording/   those hooks, which write the journal
    patching/    the hooks of `check`, which watch or replace what pieces of code compute
    bench/       calls one helper on sample grids

The modules at this level define the data that the probe and flipstep exchange.
"""
