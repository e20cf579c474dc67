"""Have the user's own files run with hooks in them, and note how the program ends.

The plan may name a `generator` to record, or functions to `focus` on. One with a `puzzle` asks
for no recording, but for `edits`, `patches`, a `survey`, `states` or `coverage`, in the `world` of
that input.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import os
import sys
from _frozen_importlib_external import SourceFileLoader
from warnings import catch_warnings, simplefilter

from ..events import PID_FILE, RUN_TASK, EventWriter
from ..imports import patch_on_import
from ..recording.calls import CallHooks
from ..recording.comments import CommentHooks
from ..recording.journal import Journal
from ..recording.safe_calls import SafeCalls
from ..recording.threads import follow_threads
from ..recording.variables import without_ours
from ..recording.writes import WriteHooks
from ..rewriting.comments import insert_comments
from ..rewriting.expressions import ExpressionRewriter
from ..rewriting.nodes import hook_name
from ..rewriting.statements import StatementRewriter
from ..sources import flat_tree, read_source
from .libraries import Libraries
from .ownership import is_users
from .stopping import line_of, when_stopped
from .tracebacks import print_traceback
from .versions import follow_plan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

    from .plan import Plan

_PYTESTS_LOADER = "_pytest.assertion.rewrite"
_ONLY_AST = 1024
_PLACES = 1000  # innermost frames that are reported, since a runaway recursion has a million
_REFUSALS = (SyntaxError, ValueError, RecursionError, MemoryError)  # how Python rejects a source
_AUDITED = {"open", "subprocess.Popen", "os.fork", "os.system", "os.posix_spawn"}
_AUDITED |= {"os.forkpty", "os.spawn", "_winapi.CreateProcess"}
_MARGIN, _PATCHING_MARGIN = 30, 2  # frames beyond the recursion limit, for the hooks to run in


def _code_of(source: Any, path: str) -> CodeType:
    code: CodeType = compile(source, path, "exec", dont_inherit=True)
    return code


def _is_valid(source: str, path: str) -> bool:
    try:
        _code_of(source, path)
    except _REFUSALS:
        return False
    return True


class Session:
    """The task in one Python.

    The first to run a file of the user's claims it; others do nothing.
    """

    def __init__(self, plan: Plan) -> None:
        self.whole_plan, self.plan, self.events = plan, plan.task or {}, EventWriter(plan.folder)
        self.journal = Journal(self.events, self.plan.get("focus", []))
        self.journal.budget.shown.update(self.plan.get("shown", ()))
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
            from ..patching.hooks import Hooks
            from ..patching.trials import fork_trials

            if "trials" in self.plan:
                self.plan = fork_trials(self.plan, self.whole_plan.folder, self.events.write)
            self.hooks = Hooks(self.plan, self.files, self.events.write)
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
        journal, safe_calls = self.journal, SafeCalls(self.files)
        writes, calls = WriteHooks(journal, safe_calls), CallHooks(journal, safe_calls)
        comments = CommentHooks(journal)
        hooks: dict[str, Any] = {
            "loans": journal.loans.open,
            "settle": journal.loans.settle,
            "recover": journal.loans.recover,
            "expect": journal.growth.expect,
            "indexed": journal.indexing.indexed,
            "wraps": journal.indexing.wraps,
            "wanted": journal.indexing.wanted,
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
        for name in ("is_due", "keep", "show"):
            hooks[name] = getattr(comments, name)
        for name in ("gates", "lends", "trusted", "has_written"):
            hooks[name] = getattr(journal.budget, name)
        journal.lifetimes.follow_collector()
        self._offered = {hook_name(name): hook for name, hook in hooks.items()}
        vars(builtins).update(self._offered)

    def _copy_hooks_to_globals(self) -> None:
        """Keep the hooks in reach of the last finalisers, which run after the built-ins
        are reset.
        """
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
        if self.journal.lifetimes.watched:  # so that a file is closed before it is next used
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
        """Return a file's code with hooks; or None, to have Python run it or report its error.

        A valid file that cannot be instrumented runs without hooks, and a "fault" event says why.
        `prepare` is another loader's own change to the syntax tree.
        """
        if not is_users(path) or not self.claim():
            return None
        try:
            source = read_source(path)
            self.files[path] = source
            if "trials" not in self.plan:
                self.events.write("file", path, source)
            if self.hooks:
                source = self.hooks.edited(source, path)
                if self.hooks.is_idle:
                    return _code_of(source, path)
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
        journal.budget.shown.update(insert_comments(tree, source))
        expressions = ExpressionRewriter(
            path, tree, journal.budget.register, "defaultdict" in source
        )
        return StatementRewriter(expressions, next(journal.encoder.numbers)).module(tree)

    def follow_pytest(self, loader: dict[str, Any]) -> None:
        """Run the hooked code of a test's file, in place of what pytest's own loader compiled."""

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
            print_traceback(error)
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
            self._copy_hooks_to_globals()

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


def install(plan: Plan) -> None:
    session, plain = Session(plan), SourceFileLoader.get_code
    atexit.register(session.end)
    patch_on_import(Libraries(session.files, session.note).patch_for)

    def get_code(loader: Any, name: str) -> Any:
        if name == _PYTESTS_LOADER and name in sys.modules:
            session.follow_pytest(vars(sys.modules[name]))
        return session.compiled(loader.get_filename(name)) or plain(loader, name)

    SourceFileLoader.get_code = get_code  # type: ignore[assignment,method-assign]
    if generator := session.plan.get("generator"):
        vars(builtins)[RUN_TASK] = lambda: _run_generator(session.journal, generator)
    else:
        vars(builtins)[RUN_TASK] = _run_notebook
        sys.settrace(session.take_over)
    follow_plan(session.plan, session.events.write, lambda: session.journal.position)
    if stand_in := session.plan.get("input_if_missing"):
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
        print_traceback(error)
        raise SystemExit(1) from None


def _run_notebook() -> None:
    from .notebook import run_notebook

    run_notebook()
