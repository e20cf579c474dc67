"""Have the user's own files run with probes in them, and note how the program ends.

The plan may name a `generator` to record, or functions to `focus` on. One with a `puzzle` asks
for no recording, but for `patches`, a `survey` or `states`, in the `world` of that input.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import os
import sys
from _frozen_importlib_external import SourceFileLoader
from warnings import catch_warnings, simplefilter

from .calls import Calls
from .encode import LIBRARY, OURS
from .events import PID_FILE, RUN_TASK, EventWriter
from .hooking import Hooker
from .imports import patch_on_import
from .journal import Journal
from .libraries import Libraries
from .nodes import hook_name
from .readers import Readers
from .rewrite import Rewriter
from .sources import flat_tree, read_source
from .stopping import line_of, when_stopped
from .threads import follow_threads
from .variables import without_ours
from .versions import follow_plan
from .writes import Writes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

    from .start import Plan

_SAMPLES = os.path.normpath(os.path.join(OURS[0], "../../../samples")) + os.sep
_PYTESTS_LOADER = "_pytest.assertion.rewrite"
_ONLY_AST = 1024
_PLACES = 1000  # innermost frames that are reported, since a runaway recursion has a million
_REFUSALS = (SyntaxError, ValueError, RecursionError, MemoryError)  # how Python rejects a source
_AUDITED = {"open", "subprocess.Popen", "os.fork", "os.system", "os.posix_spawn"}
_AUDITED |= {"os.forkpty", "os.spawn", "_winapi.CreateProcess"}
_MARGIN, _PATCHING_MARGIN = 30, 2  # frames beyond the recursion limit, for the hooks to run in


def is_users(path: str) -> bool:
    is_library = "-packages" + os.sep in path or path.startswith((LIBRARY, *OURS))
    is_installed = is_library or _is_command(path)
    return (not is_installed or path.startswith(_SAMPLES)) and os.path.isfile(path)


def _is_command(path: str) -> bool:
    """Whether it was installed with this Python's packages, by whatever path or link it is run."""
    prefix, folder = os.path.split(os.path.dirname(os.path.realpath(path)))
    if folder not in ("bin", "Scripts"):
        return False
    libraries = tuple(os.path.join(prefix, name) for name in ("lib", "Lib", "site-packages"))
    packages = (os.path.realpath(entry) for entry in sys.path if str(entry).endswith("-packages"))
    return prefix == os.path.realpath(sys.prefix) or any(p.startswith(libraries) for p in packages)


def _code_of(source: Any, path: str) -> CodeType:
    code: CodeType = compile(source, path, "exec", dont_inherit=True)
    return code


def _is_valid(source: str, path: str) -> bool:
    try:
        _code_of(source, path)
    except _REFUSALS:
        return False
    return True


class Probe:
    """The first Python to run a file of the user's claims the trace, and any other is let be."""

    def __init__(self, plan: Plan) -> None:
        self.whole_plan, self.plan, self.events = plan, plan.task or {}, EventWriter(plan.folder)
        self.journal = Journal(self.events, self.plan.get("focus", []))
        self.files: dict[str, str] = {}  # the source of each, by its path
        self.hooks: Any = None
        self.claimed: bool | None = None
        self.opened: set[str] = set()
        self._offered: dict[str, Any] = {}

    def claim(self) -> bool:
        if self.claimed is None:
            try:
                with open(os.path.join(self.whole_plan.folder, PID_FILE), "xb") as file:
                    file.write(b"%d" % os.getpid())
            except OSError:
                self.claimed = False
            else:
                self.claimed = True
                self.events.open()
                self._begin()
        return self.claimed

    def _begin(self) -> None:
        self.whole_plan.restore_environment()
        _widen_recursion_limit(_PATCHING_MARGIN if "puzzle" in self.plan else _MARGIN)
        if "puzzle" in self.plan:
            from .patching.hooks import Hooks

            self.hooks = Hooks(self.plan, self.events.write)
        else:
            self._offer_hooks()
        # Every id() is audited, and Python calls a plain function five times faster than a method.
        sys.addaudithook(lambda event, args: self._audit(event, args) if event in _AUDITED else 0)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._forget)
        when_stopped(self.whole_plan.folder, self._finish)
        if not self.hooks:  # only now, as the line above may start a thread of our own
            follow_threads()

    def _offer_hooks(self) -> None:
        journal, readers = self.journal, Readers(self.files)
        writes, calls = Writes(journal, readers), Calls(journal, readers)
        hooks: dict[str, Any] = {
            "loans": journal.loans.open,
            "settle": journal.loans.settle,
            "recover": journal.loans.recover,
            "expect": journal.growth.expect,
            "without_ours": without_ours,
            "type": type,
            "int": int,
            "list": list,
        }
        for name in ("enter", "leave", "bind", "unbind", "share", "named", "give", "printed"):
            hooks[name] = getattr(journal, name)
        for name in ("items", "lookup", "fields", "container", "operand"):
            hooks[name] = getattr(writes, name)
        for name in ("callee", "lend", "source", "passed"):
            hooks[name] = getattr(calls, name)
        for name in ("gates", "lends", "trusted", "has_written"):
            hooks[name] = getattr(journal.budget, name)
        journal.lifetimes.follow_collector()
        self._offered = {hook_name(name): hook for name, hook in hooks.items()}
        vars(builtins).update(self._offered)

    def _bequeath_hooks(self) -> None:
        """Python resets the built-ins as it exits, before it runs the last finalisers."""
        for name, module in list(sys.modules.items()):
            if type(module) is not type(sys):
                continue
            if name == "__main__" or vars(module).get("__file__") in self.files:
                vars(module).update(self._offered)

    def _forget(self) -> None:
        self.events.disown()
        self.journal.close()

    def note(self, word: str) -> None:
        if self.claimed:
            self.journal.note(word)

    def _compile(self, source: Any, path: str, *args: Any, **options: Any) -> Any:
        return self.compiled(path) or compile(source, path, *args, dont_inherit=True, **options)

    def _audit(self, event: str, args: Any) -> None:
        if self.journal.lifetimes.delicate:  # so that a file is closed before it is next used
            self.journal.lifetimes.check()
        if event != "open":
            self.journal.note("children")
            return
        if runpy := sys.modules.get("runpy"):  # which compiles a script without any loader
            vars(runpy)["compile"] = self._compile
        path, mode = args[:2]
        path = os.fspath(path) if type(path).__module__.startswith("pathlib") else path
        if type(path) is not str or mode not in ("r", "rb") or path[-3:] in (".py", "pyc"):
            return
        if len(self.opened) < 50 and path not in self.opened and is_users(os.path.abspath(path)):
            self.opened.add(path)
            self.events.write("opened", os.path.abspath(path))

    def compiled(self, path: str, warns: bool = True, prepare: Any = None) -> CodeType | None:
        """The file with its probes; or None, to have Python run it as it is or report its error.

        A valid file that cannot be instrumented runs without probes, and a "fault" event says why.
        `prepare` is another loader's own change to the syntax tree.
        """
        if not is_users(path) or not self.claim():
            return None
        try:
            source = read_source(path)
            self.files[path] = source
            self.events.write("file", path, source)
            if not self.hooks:
                self.events.write("tree", source, flat_tree(source))
            plain = _code_of(source, path) if warns else None
        except (OSError, *_REFUSALS):
            return None
        if plain and self.plan.get("generator"):
            return plain
        with catch_warnings():  # Python has already given them
            simplefilter("ignore")
            try:
                tree = compile(source, path, "exec", _ONLY_AST, dont_inherit=True)
                if prepare:
                    prepare(tree, source.encode(), path)
                return _code_of(self.hooked(tree, path, source), path)
            except Exception as error:
                if plain or _is_valid(source, path):
                    self.events.write("fault", path, f"{type(error).__name__}: {error}"[:200])
                return plain

    def hooked(self, tree: Any, path: str, source: str) -> Any:
        if self.hooks:
            return self.hooks.instrumented(tree, path)
        journal = self.journal
        hooker = Hooker(path, tree, journal.budget.register, "defaultdict" in source)
        return Rewriter(hooker, next(journal.encoder.numbers)).module(tree)

    def follow_pytest(self, loader: dict[str, Any]) -> None:
        """Its loader compiles a test's file by itself, so run our copy in place of that."""

        def run(code: CodeType, variables: dict[str, Any]) -> None:
            __tracebackhide__ = True
            ours = self.compiled(code.co_filename, False, loader["rewrite_asserts"])
            exec(ours or code, variables)

        loader["exec"] = run

    def take_over(self, frame: FrameType, *_: object) -> None:
        """As a trace function: when the script is about to begin, run our copy in its place."""
        is_main = frame.f_globals is vars(sys.modules["__main__"])
        if not is_main or frame.f_code.co_name != "<module>":
            return
        sys.settrace(None)
        path = frame.f_code.co_filename
        if path in self.files or (code := self.compiled(path, warns=False)) is None:
            return
        try:
            # Inside a trace function, Python would call no debugger or profiler.
            sys.call_tracing(exec, (code, frame.f_globals))
        except SystemExit:
            raise
        except BaseException as error:
            report(error)
            if isinstance(error, KeyboardInterrupt):
                self.end()
                _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
                os.kill(os.getpid(), _signal.SIGINT)
            raise SystemExit(1) from None
        raise SystemExit

    def end(self) -> None:
        error, places = getattr(sys, "last_value", None), []
        if isinstance(error, SyntaxError):  # perhaps in the script, which then never began
            path = os.path.abspath(error.filename or "")
            self.compiled(path, warns=False)
            if path in self.files:
                places.append((path, error.lineno or 1, "<module>"))
        entry, frames = getattr(sys, "last_traceback", None), []
        while entry:
            frames.append((entry.tb_frame, entry.tb_lineno or line_of(entry.tb_frame)))
            entry = entry.tb_next
        if self.claimed:
            self._finish("" if error is None else "raised", frames, *places)
            self._bequeath_hooks()

    def _finish(self, how: str, frames: list[tuple[FrameType, int]], *more: Any) -> None:
        frames = [pair for pair in frames if pair[0].f_code.co_filename in self.files]
        if self.hooks:
            self.hooks.end()
        else:
            self.journal.loans.settle_all()
            self.journal.variables.halted(frames)
            self.journal.flush()
        places = [(f.f_code.co_filename, line, f.f_code.co_name) for f, line in frames[-_PLACES:]]
        self.events.write("end", how, [*places, *more])
        self._forget()


def _widen_recursion_limit(margin: int) -> None:
    """Keep a margin beyond whatever limit the program sets, and hide it."""
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    set_limit(get_limit() + margin)
    sys.getrecursionlimit = lambda: get_limit() - margin
    sys.setrecursionlimit = lambda limit: set_limit(min(limit + margin, max(limit, 2**31 - 1)))


def report(error: BaseException) -> None:
    """Print a traceback as Python would, without the frames that are ours."""
    cause: BaseException | None = error
    for _ in range(20):  # causes may form a ring
        if cause:
            entries, entry = [], cause.__traceback__
            while entry:
                if not entry.tb_frame.f_code.co_filename.startswith(OURS):
                    entries.append(entry)
                entry = entry.tb_next
            for outer, inner in zip(entries, [*entries[1:], None]):
                if outer.tb_next is not inner:  # to set it takes as long as the rest is deep
                    outer.tb_next = inner
            cause.__traceback__ = entries[0] if entries else None
            cause = cause.__cause__ or cause.__context__
    sys.last_value, sys.last_traceback = error, error.__traceback__
    sys.excepthook(type(error), error, error.__traceback__)


def install(plan: Plan) -> None:
    probe, plain = Probe(plan), SourceFileLoader.get_code
    atexit.register(probe.end)
    patch_on_import(Libraries(probe.files, probe.note).patch_for)

    def get_code(loader: Any, name: str) -> Any:
        if name == _PYTESTS_LOADER and name in sys.modules:
            probe.follow_pytest(vars(sys.modules[name]))
        return probe.compiled(loader.get_filename(name)) or plain(loader, name)

    SourceFileLoader.get_code = get_code  # type: ignore[assignment,method-assign]
    if generator := probe.plan.get("generator"):
        vars(builtins)[RUN_TASK] = lambda: _run_generator(probe.journal, generator)
    else:
        vars(builtins)[RUN_TASK] = _run_notebook
        sys.settrace(probe.take_over)
    follow_plan(probe.plan, probe.events.write, lambda: probe.journal.position)
    if stand_in := probe.plan.get("input_if_missing"):
        _open_in_place_of_missing_input(stand_in)


def _open_in_place_of_missing_input(stand_in: str) -> None:
    """Let a script whose input file is absent get as far as calling its helpers."""
    usual_open = builtins.open

    def open_or_substitute(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        try:
            return usual_open(file, mode, *args, **options)
        except FileNotFoundError:
            if "r" not in mode or not str(file).lower().endswith((".txt", ".in", ".dat", "input")):
                raise
            return usual_open(stand_in, mode, *args, **options)

    vars(builtins)["open"] = vars(sys.modules["io"])["open"] = open_or_substitute


def _run_generator(journal: Journal, name: str) -> None:
    from .generator import record_frames

    try:
        record_frames(journal, name, *sys.argv[1:])
    except Exception as error:
        report(error)
        raise SystemExit(1) from None


def _run_notebook() -> None:
    from .notebook import run

    run()
