"""Opening the user's editor at a line."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath

from solvers import InputError
from tui.system.terminal import wait_for_foreground

_SPECIAL_TO_CMD = set("&|<>^%")
_NOT_FOUND = 127  # a shell's status
# The arguments that open a file at a line, and the editors that take them.
_EDITORS = {
    ("+{line}", "{file}"): """bbedit editor emacs emacsclient gedit gvim jed joe kak mcedit mg micro
        mvim nano ne nvi nvim pico sensible-editor vi view vim vis""",
    ("--goto", "{file}:{line}"): "code code-insiders code-oss codium cursor vscodium windsurf",
    ("{file}:{line}",): "helix hx subl sublime_text zed zed-editor zedit zeditor",
    ("--line", "{line}", "{file}"): "charm idea kate mate pycharm",
    ("{file}",): "open",  # whichever editor it is told to open
}
_ARGUMENTS = {name: form for form, names in _EDITORS.items() for name in names.split()}


def editor_command(file: str, line: int) -> list[str]:
    """Return the command that opens a file in the user's editor, at the line if possible.

    As in git, VISUAL or EDITOR is shell code.
    """
    setting = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    if not setting:
        raise InputError("Set VISUAL or EDITOR to your editor, and E opens it at this line.")
    is_path = os.path.isfile(setting)  # which may have spaces
    try:
        words = [setting] if is_path else shlex.split(setting, posix=sys.platform != "win32")
    except ValueError as error:
        raise InputError(f"Cannot read the editor's command {setting}: {error}.") from None
    if sys.platform == "win32":  # where splitting keeps the quotes, so as to keep the backslashes
        words = [word.strip('"') for word in words]
    names = (PurePath(word).stem.lower() for word in words)  # it may follow `env` or the like
    form = next((_ARGUMENTS[name] for name in names if name in _ARGUMENTS), ("{file}",))
    arguments = [word.format(file=os.path.abspath(file), line=line) for word in form]
    if is_path or sys.platform == "win32":
        return [*words, *arguments]
    return ["/bin/sh", "-c", f'{setting} "$@"', setting, *arguments]


def run_editor(command: list[str]) -> str:
    """Run the editor until it exits. Return what went wrong, or an empty string."""
    program = shutil.which(command[0]) or command[0]  # Windows must be told of code.cmd
    is_batch = program.lower().endswith((".cmd", ".bat"))
    if is_batch and not _SPECIAL_TO_CMD.isdisjoint("".join(command[1:])):
        return f"{command[0]} is a batch file, which would take part of this path for a command."
    try:
        with _keys_left_to_editor():
            status = subprocess.call([program, *command[1:]])
            wait_for_foreground()
    except OSError as error:
        return f"Cannot run {command[0]}: {error.strerror}."
    if status == _NOT_FOUND:
        return "The editor was not found: check VISUAL and EDITOR."
    return f"The editor ended with status {status}." if status else ""


@contextmanager
def _keys_left_to_editor() -> Iterator[None]:
    """Ignore Ctrl-C, and let Ctrl-Z stop us too, so that the shell gets the terminal."""
    handlers = {"SIGINT": lambda *_: None, "SIGQUIT": lambda *_: None}
    previous = {
        number: signal.signal(number, handlers.get(name, signal.SIG_DFL))
        for name in (*handlers, "SIGTSTP", "SIGCONT")
        if (number := getattr(signal, name, None))
    }
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
