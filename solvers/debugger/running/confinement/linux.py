"""Confinement on Linux. It uses no namespaces, since Ubuntu and Docker forbid users those.

Landlock blocks writes, but does not say what it blocked. So a seccomp filter also hands each
system call that sends or writes to a supervisor, which refuses it and keeps a record. Both apply
to one thread and to whatever that thread starts, so each run is started from a new thread.
"""

import errno
import os
import re
import select
import socket
import struct
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Thread
from typing import NamedTuple, TypeVar

from landlockpy import AccessFS, AccessNet, Ruleset
from seccompy import ArgCmp, CmpOp, Filter, FilterFlag, syscall_nr
from seccompy.notify import Listener, Notification, RespFlag

from solvers.debugger.running.confinement.inotify import ReadWatcher
from solvers.debugger.running.confinement.rules import Confinement, Refusal

T = TypeVar("T")

_SYSTEM = ("/dev/", "/proc/")  # /dev/null, /dev/stdout, multiprocessing's locks in /dev/shm
_READING = AccessFS.EXECUTE | AccessFS.READ_FILE | AccessFS.READ_DIR
_WRITING = AccessFS((AccessFS.TRUNCATE << 1) - 1) & ~_READING
_WRITING_FLAGS = (os.O_WRONLY, os.O_RDWR, os.O_CREAT, os.O_TRUNC)
_AT_FDCWD = 0xFFFFFF9C  # -100, as 32 bits
_EXIT_WAIT_MS = 50  # how long a thread or a killed process may take to be gone
_PATH_MAX, _ADDRESS_MAX = 4096, 110
# Runtimes try these by themselves, and do without. They are refused, but not reported.
_ROUTINE = re.compile(r"/hsperfdata_|/__pycache__|/\.lock$|^(/var)?/run/(nscd|systemd)/")


class _Write(NamedTuple):
    """A kind of system call that changes files.

    `paths` has, for each path, the index of the argument that holds its folder's descriptor and
    that of the argument that holds its name. `flags` is the index of the flags of an `open`.
    """

    paths: Sequence[tuple[int | None, int | None]]
    action: str  # "create", "remove", "move" or "touch" a name, or "open" or "change" its target
    flags: int | None = None


_PLAIN, _AT = [(None, 0)], [(0, 1)]
_WRITES = {
    "open": _Write(_PLAIN, "open", flags=1),
    "openat": _Write(_AT, "open", flags=2),
    "creat": _Write(_PLAIN, "open"),
    **dict.fromkeys(("truncate", "chmod", "chown"), _Write(_PLAIN, "change")),
    **dict.fromkeys(("utime", "utimes", "setxattr", "removexattr"), _Write(_PLAIN, "change")),
    **dict.fromkeys(("fchmodat", "fchmodat2", "fchownat", "utimensat"), _Write(_AT, "change")),
    "futimesat": _Write(_AT, "change"),
    **dict.fromkeys(("fchmod", "fchown"), _Write([(0, None)], "change")),
    **dict.fromkeys(("fsetxattr", "fremovexattr"), _Write([(0, None)], "change")),
    **dict.fromkeys(("lchown", "lsetxattr", "lremovexattr"), _Write(_PLAIN, "touch")),
    **dict.fromkeys(("mkdir", "mknod"), _Write(_PLAIN, "create")),
    **dict.fromkeys(("mkdirat", "mknodat"), _Write(_AT, "create")),
    **dict.fromkeys(("link", "symlink"), _Write([(None, 1)], "create")),
    "linkat": _Write([(2, 3)], "create"),
    "symlinkat": _Write([(1, 2)], "create"),
    **dict.fromkeys(("unlink", "rmdir"), _Write(_PLAIN, "remove")),
    "unlinkat": _Write(_AT, "remove"),
    "rename": _Write([(None, 1), (None, 0)], "move"),
    **dict.fromkeys(("renameat", "renameat2"), _Write([(2, 3), (0, 1)], "move")),
}
# The argument that points to the address, or for `sendmsg` to a header that begins with it.
_SENDS = {"connect": 1, "sendto": 4, "sendmsg": 1, "sendmmsg": 1}


@cache
def is_available() -> bool:
    """Return whether both Landlock and seccomp work here.

    Only a try shows it, since a container may forbid either.
    """
    supervisor = Supervisor(Confinement(()))
    try:
        supervisor.start(lambda: None)
    except OSError:
        return False
    supervisor.close()
    return True


@cache
def _names() -> dict[int, str]:
    """Return the name of each watched system call, by its number."""
    names = {}
    for name in (*_WRITES, *_SENDS):
        with suppress(ValueError):  # Arm lacks the older ones
            names[syscall_nr(name)] = name
    return names


class Supervisor:
    """Confines one run, and lists its `refusals`.

    The run `has_read_stale_file` if it read a file after it was refused a change to that file.
    """

    def __init__(self, confinement: Confinement) -> None:
        self.refusals: list[Refusal] = []
        self._seen: set[Refusal] = set()
        self.has_read_stale_file = False
        self._unchanged_files = ReadWatcher()
        self._writable = confinement.writable
        self._listener: Listener | None = None
        self._thread = Thread(target=self._serve, daemon=True)
        self._error: Exception | None = None

    def start(self, spawn: Callable[[], T]) -> T:
        """Call `spawn` in a confined thread."""
        with ThreadPoolExecutor(1) as confined:
            self._listener = confined.submit(self._confine_this_thread).result()
            self._closing = os.eventfd(0)
            self._thread.start()
            return confined.submit(spawn).result()

    @property
    def has_processes(self) -> bool:
        """Whether any process of the run still exists, even one that has left its session."""
        if self._listener is None:
            return False
        poll = select.poll()
        poll.register(self._listener, select.POLLHUP)
        return not poll.poll(_EXIT_WAIT_MS)

    def close(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            os.eventfd_write(self._closing, 1)
            self._thread.join()
            os.close(self._closing)
            listener.close()
            self.has_read_stale_file = self._unchanged_files.close()
        if self._error:
            raise self._error

    def _confine_this_thread(self) -> Listener | None:
        if self._writable is not None:
            with Ruleset(handled_fs=_WRITING, handled_net=AccessNet.NONE) as rules:
                for folder in (*map(Path, _SYSTEM), *self._writable):
                    rules.allow_path(folder, _WRITING)
                rules.restrict()
        calls = Filter(flags=FilterFlag.NEW_LISTENER | FilterFlag.SPEC_ALLOW)
        calls.errno("io_uring_setup", errno.ENOSYS)  # whose sends no filter would see
        for name in _names().values():
            if name in _SENDS:
                calls.notify(name, args=[ArgCmp(_SENDS[name], CmpOp.NE, 0)])
            elif self._writable is None:
                continue
            elif (flags := _WRITES[name].flags) is None:
                calls.notify(name)
            else:
                for flag in _WRITING_FLAGS:
                    calls.notify(name, args=[ArgCmp(flags, CmpOp.MASKED_EQ, flag, flag)])
        return calls.load()

    def _serve(self) -> None:
        if (listener := self._listener) is None:
            return
        poll = select.poll()
        poll.register(listener, select.POLLIN)
        poll.register(self._closing, select.POLLIN)
        while poll.poll() == [(listener.fileno(), select.POLLIN)]:
            try:
                self._answer(listener, listener.recv())
            except Exception as error:
                # ENOENT: the caller was killed or interrupted while it waited for the answer.
                if getattr(error, "errno", None) not in (errno.ENOENT, errno.EINTR):
                    self._error = error
                    return

    def _answer(self, listener: Listener, call: Notification) -> None:
        name = _names()[call.nr]
        try:
            refusal = self._send(call, name) if name in _SENDS else self._write(call, _WRITES[name])
        except (OSError, OverflowError):  # its memory cannot be read; Landlock still judges writes
            refusal = Refusal("send", "an unknown address") if name in _SENDS else None
        if refusal is None:
            listener.respond(call.id, flags=RespFlag.CONTINUE)
            return
        if refusal not in self._seen and not _ROUTINE.search(refusal.target):
            self._seen.add(refusal)
            self.refusals.append(refusal)
            if refusal.kind == "write" and os.path.isfile(refusal.target):
                self._unchanged_files.add(refusal.target)
        listener.respond(call.id, error=errno.EACCES)

    def _send(self, call: Notification, name: str) -> Refusal | None:
        pointer = call.args[_SENDS[name]]
        if name.endswith("msg"):
            (pointer,) = struct.unpack("P", _memory(call, pointer, struct.calcsize("P")))
        if not pointer:  # it sends on a socket that is connected, and so was allowed
            return None
        address = _memory(call, pointer, _ADDRESS_MAX)
        family, port = struct.unpack_from("H", address)[0], int.from_bytes(address[2:4])
        if family == socket.AF_INET:
            return Refusal("send", f"{socket.inet_ntop(family, address[4:8])}:{port}")
        if family == socket.AF_INET6:
            host = socket.inet_ntop(family, address[8:24]).removeprefix("::ffff:")
            return Refusal("send", f"[{host}]:{port}" if ":" in host else f"{host}:{port}")
        if family != socket.AF_UNIX:
            return None
        if not address[2]:
            return Refusal("send", f"@{_text(address[3:])}")
        # A program may talk to itself through a socket file, as multiprocessing does.
        path = os.path.realpath(os.path.join(f"/proc/{call.pid}/cwd", _text(address[2:])))
        own = self._writable or [Path(tempfile.gettempdir()).resolve()]
        return None if _is_below(path, own) or not os.path.exists(path) else Refusal("send", path)

    def _write(self, call: Notification, write: _Write) -> Refusal | None:
        for folder_index, name_index in write.paths:
            pointer = 0 if name_index is None else call.args[name_index]
            name = _text(_memory(call, pointer, _PATH_MAX)) if pointer else ""
            if name.startswith(_SYSTEM):  # /dev/stdout would resolve to our own
                continue
            descriptor = _AT_FDCWD if folder_index is None else call.args[folder_index] & 0xFFFFFFFF
            folder = f"/proc/{call.pid}/" + (
                "cwd" if descriptor == _AT_FDCWD else f"fd/{descriptor}"
            )
            path = os.path.join(folder, name).rstrip("/")
            if write.action in ("open", "change"):
                path = os.path.realpath(path)
            else:  # a link is itself created or removed, and not followed
                path = os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
            is_allowed = path.startswith(_SYSTEM) or _is_below(path, self._writable or ())
            if not is_allowed and _would_succeed(path, write.action):
                return Refusal("write", path)
        return None


def _would_succeed(path: str, action: str) -> bool:
    """Return whether a call would change something.

    One that would fail anyway is left to fail in its usual way, which `mkdir -p` relies on.
    """
    if os.path.lexists(path):
        return action != "create"
    return action in ("open", "create", "move") and os.path.isdir(os.path.dirname(path))


def _is_below(path: str, folders: Sequence[Path]) -> bool:
    return f"{path}/".startswith(tuple(f"{folder}/" for folder in folders))


def _memory(call: Notification, address: int, size: int) -> bytes:
    """Return up to so many bytes of the caller's memory."""
    with open(f"/proc/{call.pid}/mem", "rb", buffering=0) as memory:
        return os.pread(memory.fileno(), size, address).ljust(size, b"\0")


def _text(data: bytes) -> str:
    return os.fsdecode(data.partition(b"\0")[0])
