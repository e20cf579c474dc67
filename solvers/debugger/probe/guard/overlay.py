"""Divert a Python program's writes outside its copy to a folder that is thrown away.

The program then sees its own changes, and carries on as if they had been made. So one that keeps
a cache in the home folder can still be judged, and that cache is left as it was. One exception: a
folder that already existed is still listed as it really is.
"""

from __future__ import annotations

import builtins
import io
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Divert = Callable[[str, Any], str]  # from a path, and the argument after it

_WRITING_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_DEVICES = ("/dev/", "/proc/", "\\\\.\\")
_PATH_NAMES = ("file", "path", "src", "database")  # for a patched function's first argument
_open, _lstat, _stat, _mkdir = open, os.lstat, os.stat, os.mkdir


def is_writing(mode: object) -> bool:
    """Return whether the mode of `open`, or the flags of `os.open`, may change the file."""
    if isinstance(mode, int):
        return bool(mode & _WRITING_FLAGS)
    return isinstance(mode, str) and not set(mode).isdisjoint("wax+")


class _Diverted:
    """A function whose first argument, a path, is diverted. Like a built-in, it binds no `self`."""

    def __init__(self, function: Any, divert: Divert) -> None:
        self.__wrapped__, self._divert = function, divert

    def __call__(self, /, *args: Any, **options: Any) -> Any:
        try:
            name = next((name for name in _PATH_NAMES if name in options), None)
            if not args and name:
                args = (options.pop(name),)
            if args and isinstance(args[0], (str, bytes, os.PathLike)):
                second = args[1] if args[1:] else options.get("mode", options.get("flags"))
                path = os.fsdecode(args[0])
                diverted = path if options.get("dir_fd") else self._divert(path, second)
                if diverted != path:
                    args = (diverted, *args[1:])
            return self.__wrapped__(*args, **options)
        except OSError as error:
            error.__traceback__ = None  # keep this frame out of the program's traceback
            raise

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__wrapped__, name)

    def __reduce__(self) -> Any:
        return self.__wrapped__.__name__

    def __repr__(self) -> str:
        return repr(self.__wrapped__)


class Overlay:
    """`root` holds the diverted files, each under its whole real path."""

    def __init__(
        self, root: str, writable: Sequence[str], report: Callable[[str, str], None]
    ) -> None:
        self._root, self._report = root, report
        self._writable = tuple(os.path.normcase(folder) + os.sep for folder in writable)
        self._removed: set[str] = set()  # real files that the program believes it has removed

    def install(self) -> dict[str, Callable[[Any], None]]:
        """Patch the built-in modules. Return, by name, a patch for each that opens files in C."""
        vars(builtins)["open"] = vars(io)["open"] = _Diverted(open, self._opened)
        diverters: dict[str, Divert] = {
            **dict.fromkeys(("stat", "lstat", "access", "listdir", "scandir"), self._read),
            **dict.fromkeys(("chmod", "utime", "truncate", "mkdir"), self._changed),
            **dict.fromkeys(("remove", "unlink", "rmdir"), self._removing),
            **dict.fromkeys(("chdir", "readlink", "listxattr", "getxattr"), self._read),
            "setxattr": self._changed,
            "open": self._opened,
        }
        for name, divert in diverters.items():
            if not (plain := getattr(os, name, None)):
                continue
            setattr(os, name, _Diverted(plain, divert))
            for supported in (os.supports_fd, os.supports_follow_symlinks):
                if plain in supported:
                    supported.add(getattr(os, name))
        for name in ("rename", "replace"):
            setattr(os, name, _Diverted(self._moving(getattr(os, name)), self._removing))

        def patch(name: str) -> Callable[[Any], None]:
            return lambda it: setattr(it, name, _Diverted(getattr(it, name), self._changed))

        return {"sqlite3": patch("connect"), "dbm.gnu": patch("open"), "dbm.ndbm": patch("open")}

    def is_writable(self, path: str) -> bool:
        """Return whether the real file may be changed. Some links in the copy lead out of it."""
        path = os.path.abspath(path)
        return path.startswith(_DEVICES) or (
            os.path.normcase(os.path.realpath(path)) + os.sep
        ).startswith(self._writable)

    def _twin(self, path: str) -> str:
        """Return the path under `root` that stands in for this one."""
        return self._root + os.sep + os.path.abspath(path).replace(":" + os.sep, os.sep, 1)

    def _opened(self, path: str, mode: Any) -> str:
        return self._changed(path) if is_writing(mode) else self._read(path)

    def _read(self, path: str, _: Any = None) -> str:
        if not path or not _exists(self._root):
            return path
        twin = self._twin(path)
        if twin in self._removed:
            return twin
        is_real_folder = _is_folder(twin) and _exists(path)  # which holds more than its twin
        return twin if _exists(twin) and not is_real_folder else path

    def _changed(self, path: str, _: Any = None) -> str:
        """Return the twin of a file that may not be changed, with the same content so far."""
        twin, folder = self._twin(path), os.path.dirname(os.path.abspath(path))
        if _exists(twin):
            return twin
        if not path or self.is_writable(path) or not _is_folder(self._read(folder)):
            return path
        _make_folder(os.path.dirname(twin))
        if _is_folder(path) and twin not in self._removed:
            _make_folder(twin)
            return twin
        if _exists(path) and twin not in self._removed:
            with _open(path, "rb") as real, _open(twin, "wb") as copy:
                copy.writelines(real)
        if "__pycache__" not in path:
            self._report("write", os.path.abspath(path))
        return twin

    def _removing(self, path: str, _: Any = None) -> str:
        is_own_link = os.path.islink(path) and self.is_writable(os.path.join(path, os.pardir))
        if is_own_link or not _exists(self._read(path)):
            return self._read(path)
        twin = self._changed(path)
        if twin != path:
            self._removed.add(twin)
        return twin

    def _moving(self, move: Any) -> Any:
        def moved(src: Any, dst: Any, **options: Any) -> Any:
            return move(src, self._changed(os.fsdecode(dst)), **options)

        moved.__name__ = move.__name__
        return moved


def _exists(path: str) -> bool:
    try:
        _lstat(path)
    except (OSError, ValueError):
        return False
    return True


def _is_folder(path: str) -> bool:
    try:
        return _stat(path).st_mode & 0o170000 == 0o040000
    except (OSError, ValueError):
        return False


def _make_folder(path: str) -> None:
    if not _exists(path):
        _make_folder(os.path.dirname(path))
        try:  # noqa: SIM105
            _mkdir(path)
        except FileExistsError:  # another process of the program has just made it
            pass
