"""Refuse sends, and the writes that pass the overlay by, where no supervisor does so.

An audit hook slows every call of `id()`, so on Linux there is none.
"""

from __future__ import annotations

import os
import sys

from .overlay import is_writing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from .overlay import Overlay

_EACCES = 13
_SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}
_LOOK_UPS = {"socket.getaddrinfo", "socket.gethostbyname"}
_SPAWNS = {"subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.startfile"}
# The index of the argument that holds the path.
_WRITES = {"os.link": 1, "os.symlink": 1, "os.chown": 0}


class Auditor:
    def __init__(self, overlay: Overlay | None, report: Callable[[str, str], None]) -> None:
        self._overlay, self._report = overlay, report

    def hook(self) -> Callable[[str, Any], None]:
        watched = {"open", *_SENDS, *_LOOK_UPS, *_SPAWNS, *_WRITES}
        return lambda event, args: self._audit(event, args) if event in watched else None

    def _audit(self, event: str, args: Any) -> None:
        if event in _SPAWNS:
            if args[0] != sys.executable and sys.executable not in str(args[1:2]):
                self._report("spawn", "")
        elif event in _LOOK_UPS:
            if args[0]:
                self._connect((os.fsdecode(args[0]), *filter(None, args[1:2])))
        elif event in _SENDS:
            # Windows makes a pair of sockets, which asyncio needs, by connecting to itself.
            if args[1] and not sys._getframe(2).f_code.co_name.endswith("socketpair"):
                self._connect(args[1])
        elif event != "open":
            self._write(args[_WRITES[event]])
        elif is_writing(args[2]):
            self._write(args[0])

    def _connect(self, address: Any) -> None:
        if isinstance(address, tuple):
            self._refuse("send", ":".join(map(str, address[:2])))
        elif self._overlay and not self._overlay.is_writable(os.fsdecode(address)):
            self._refuse("send", os.fsdecode(address))

    def _write(self, path: Any) -> None:
        if self._overlay and not isinstance(path, int):
            path = os.path.abspath(os.fsdecode(path))
            if not self._overlay.is_writable(path):
                self._refuse("write", path)

    def _refuse(self, kind: str, target: str) -> None:
        self._report(kind, target)
        raise PermissionError(_EACCES, "Permission denied by flipstep", target)
