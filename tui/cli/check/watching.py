"""`check --watch`: each check has a process of its own, which the next save can end."""

import io
import os
import pickle
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile, gettempdir

import psutil

from solvers import InputError
from solvers.cleanup import end_on_request, end_on_signals, on_signal
from solvers.debugger.running.enforcer import can_confine
from tui.cli.check.session import check, refuse_bad_usage
from tui.cli.confirming import confirm
from tui.cli.inputs import STDIN, path_of, read_bytes
from tui.cli.options import load
from tui.cli.output import complain, set_up_streams
from tui.cli.watcher import Watcher

_SOURCES = (
    ".py .c .h .cc .cpp .hpp .rs .go .java .kt .scala .clj .cs .fs .js .mjs .cjs .ts .rb .pl .php "
    ".lua .jl .r .hs .ml .ex .exs .erl .swift .zig .nim .dart .sh .awk .lisp .rkt .scm"
)
_NOT_THEIRS = ("node_modules", "target", "build", "__pycache__", "site-packages")
_MOST_FOLDERS, _MOST_FILES = 2000, 500
_CANNOT_CONFINE = "this program cannot be stopped from sending or from changing your files here"
_CHILD = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    f"from {__name__} import check_once; sys.exit(check_once())"
)


def watch(args: Namespace) -> int:
    """Check at each save, until a signal such as Ctrl-C ends flipstep."""
    refuse_bad_usage(args)
    if args.open:
        raise InputError("--watch prints a report at each save, so it cannot --open the viewer")
    if not args.command and args.grid in (None, STDIN):
        raise InputError("--watch needs something that can be saved: -- COMMAND, or --grid MINE")
    if args.command and not args.unconfined and not can_confine(args.command):
        args.unconfined = confirm(f"{_CANNOT_CONFINE}. Run it at each save?")
        if not args.unconfined:
            complain(f"{_CANNOT_CONFINE}, so it runs once; --unconfined lets --watch go on")
            args.watch = False
            return check(args)
    data = read_bytes(args.file)
    load(args.file, args, data)  # so that bad input is refused at once
    piped = data if args.file == STDIN else b""
    watcher = Watcher(_files_to_watch(args))
    args.stop_request = os.path.join(gettempdir(), f"flipstep-{os.urandom(8).hex()}")
    child: subprocess.Popen[bytes] | None = None

    def start() -> subprocess.Popen[bytes]:
        if args.unconfined:  # a confined program cannot write to the watched files
            watcher.start_run()
        return _start(args, piped)

    def stop() -> None:
        if child:
            _end(child, Path(args.stop_request))

    with on_signal(stop):
        child = start()
        for saved in watcher.saves():
            if child and child.poll() is not None:
                child = None
                watcher.end_run()
                complain("waiting for a save; Ctrl-C ends")
            if saved:
                stop()
                child = None
                complain(f"{time.strftime('%X')} {os.path.basename(saved[0])} was saved")
                watcher.add(_files_to_watch(args))
                child = start()
    return 0


def _start(args: Namespace, piped: bytes) -> subprocess.Popen[bytes]:
    with TemporaryFile() as message:
        message.write(pickle.dumps(sys.path) + pickle.dumps(args) + piped)
        message.seek(0)
        return subprocess.Popen([sys.executable, "-P", "-c", _CHILD], stdin=message)


def _end(child: subprocess.Popen[bytes], request: Path) -> None:
    """End the child, which cleans up after itself.

    A signal handler may call this, so it must not take the lock that `Popen.wait` holds.
    """
    if sys.platform == "win32":  # where `terminate` gives the child no time to clean up
        request.touch()
        with suppress(psutil.Error):
            psutil.Process(child.pid).wait()
        request.unlink(missing_ok=True)
    else:
        child.terminate()
        with suppress(ChildProcessError):
            os.waitpid(child.pid, 0)
    child.poll()


def check_once() -> int:
    """Be the child. The arguments come on stdin, before any input that was piped."""
    end_on_signals()
    set_up_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(line_buffering=True)
    args = pickle.load(sys.stdin.buffer)
    if sys.platform == "win32":
        end_on_request(Path(args.stop_request))
    try:
        return check(args)
    except (InputError, OSError) as error:
        complain(error)
        return 2


def _files_to_watch(args: Namespace) -> set[str]:
    """Return the files that are named, and the source files near them."""
    given = [str(path_of(name)) for name in (args.file, args.grid) if name not in (None, STDIN)]
    named = list(filter(os.path.isfile, args.command))
    beside = [Path(file).parent for file in named if _is_source(file)]
    near = [
        file
        for folder in dict.fromkeys([*beside, Path()] if args.command else [])
        for file in sorted(_sources_below(folder), key=lambda file: file.count(os.sep))
    ]
    return {*filter(os.path.isfile, given), *named, *near[:_MOST_FILES]}


def _is_source(file: str) -> bool:
    return Path(file).suffix.lower() in _SOURCES.split()


def _sources_below(folder: Path) -> Iterator[str]:
    for parent, folders, files in islice(os.walk(folder), _MOST_FOLDERS):
        folders[:] = [name for name in folders if _may_hold_sources(os.path.join(parent, name))]
        yield from (os.path.join(parent, it) for it in files if _is_source(it) and it[0] != ".")


def _may_hold_sources(folder: str) -> bool:
    name = os.path.basename(folder)
    is_venv = os.path.exists(os.path.join(folder, "pyvenv.cfg"))
    return not (is_venv or name.startswith(".") or name in _NOT_THEIRS)
