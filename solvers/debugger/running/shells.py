"""Write a command so that it can be pasted into the shell that flipstep was started from."""

import re
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from functools import cache


class Shell(Enum):
    """A kind of shell, for its rules of quoting."""

    POSIX = auto()
    CMD = auto()
    POWERSHELL = auto()


_SHELLS = {
    "cmd": Shell.CMD,
    **dict.fromkeys(("powershell", "pwsh"), Shell.POWERSHELL),
    **dict.fromkeys(("bash", "sh", "zsh", "fish"), Shell.POSIX),
}
# PowerShell splits an option such as -Dx.y at its dot or its colon.
_PLAIN_ON_WINDOWS = re.compile(r"-[\w=-]*|[\w./\\][\w./\\:=+-]*")


@cache
def users_shell() -> Shell:
    """Return the user's shell. If Windows does not tell, assume cmd, whose quotes suit most."""
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error, OSError):
            for parent in psutil.Process().parents():
                if shell := _SHELLS.get(parent.name().lower().removesuffix(".exe")):
                    return shell
        return Shell.CMD
    return Shell.POSIX


def quoted(word: str) -> str:
    shell = users_shell()
    if shell is Shell.POSIX:
        return shlex.quote(word)
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    if shell is Shell.POWERSHELL:  # to which curly quotes are quotes too
        return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", word) + "'"
    # cmd expands %NAME% even between quotes, and backslashes before a quote escape it.
    pieces = (re.sub(r'(\\+)(?="|\Z)', r"\1\1", piece) for piece in word.split("%"))
    return "^%".join('"' + piece.replace('"', '""') + '"' for piece in pieces)


def joined(words: Sequence[str]) -> str:
    return " ".join(map(quoted, words))


def command_line(words: Sequence[str]) -> str:
    """Return a whole line. PowerShell would take a quoted program for a mere text."""
    line = joined(words)
    return f"& {line}" if users_shell() is Shell.POWERSHELL and line.startswith("'") else line


def replying(reply: str, command: Sequence[str]) -> list[str]:
    """Return a command that runs this one with a line on its standard input."""
    if sys.platform == "win32":  # as one word, any quotes in it would reach cmd escaped
        return ["cmd", "/c", "echo", f"{reply}|", command[0].replace("/", "\\"), *command[1:]]
    return ["sh", "-c", f"echo {reply} | {shlex.join(command)}"]
