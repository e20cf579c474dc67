"""Opening the user's editor at a line."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import PurePath

from solvers import InputError

_SPECIAL_TO_CMD = set("&|<>^%")
_USUAL = ("+{line}", "{file}")
_WAYS = {
    **dict.fromkeys(("code", "code-insiders", "codium", "cursor"), ("--goto", "{file}:{line}")),
    **dict.fromkeys(("subl", "zed", "hx"), ("{file}:{line}",)),
    **dict.fromkeys(("pycharm", "idea", "kate", "mate"), ("--line", "{line}", "{file}")),
    "notepad": ("{file}",),
}


def editor_command(file: str, line: int) -> list[str]:
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not setting:
        raise InputError("Set VISUAL or EDITOR to your editor, and E opens it at this line.")
    try:
        words = shlex.split(setting, posix=sys.platform != "win32")
    except ValueError as error:
        raise InputError(f"Cannot read the editor's command {setting}: {error}.") from None
    if sys.platform == "win32":  # where splitting keeps the quotes, so as to keep the backslashes
        words = [word.strip('"') for word in words]
    if os.path.isfile(setting):  # a path with spaces
        words = [setting]
    way = _WAYS.get(PurePath(words[0]).stem.lower(), _USUAL)
    return [*words, *(word.format(file=os.path.abspath(file), line=line) for word in way)]


def run_editor(command: list[str]) -> str:
    """Wait for it, and say what went wrong, if anything. Meanwhile Ctrl-C is the editor's."""
    program = shutil.which(command[0]) or command[0]  # Windows must be told of code.cmd
    is_batch = program.lower().endswith((".cmd", ".bat"))
    if is_batch and not _SPECIAL_TO_CMD.isdisjoint("".join(command[1:])):
        return f"{command[0]} is a batch file, which would take part of this path for a command."
    usual = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        status = subprocess.call([program, *command[1:]])
    except OSError as error:
        return f"Cannot run {command[0]}: {error.strerror}."
    finally:
        signal.signal(signal.SIGINT, usual)
    return f"{command[0]} ended with status {status}." if status else ""
