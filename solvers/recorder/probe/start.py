"""Have the user's own files run with probes in them, and note how the program ends.

The plan may name a `generator` to record, or functions to `focus` on. One with a `puzzle` asks
for no recording, but for `mends`, a `survey` or `states`, in the `world` of that input.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import atexit
import builtins
import marshal
import os
import sys
from _frozen_importlib_external import SourceFileLoader, decode_source

from .events import Recorder, spelt
from .rewrite import GATES, HIT, Rewriter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any

FRAMES = 10_000
_LIBRARY = os.path.dirname(os.__file__) + os.sep
_OURS = os.path.dirname(__file__) + os.sep
_SAMPLES = os.path.normpath(os.path.join(_OURS, "../../../samples")) + os.sep
_ONLY_AST = 1024
_AUDITED = {"open", "subprocess.Popen", "os.fork", "os.system", "os.posix_spawn"}


def is_users(path: str) -> bool:
    scripts = tuple(os.path.join(sys.prefix, name, "") for name in ("bin", "Scripts"))
    is_installed = "-packages" + os.sep in path or path.startswith((_LIBRARY, _OURS, *scripts))
    return (not is_installed or path.startswith(_SAMPLES)) and os.path.isfile(path)


class Probe:
    """The first Python to run a file of the user's claims the trace, and any other is let be."""

    def __init__(self, boot: str) -> None:
        folder = os.environ["FLIPSTEP_PROBE"]
        with open(os.path.join(folder, "plan"), "rb") as file:
            self.plan = marshal.load(file)
        self.boot, self.recorder = boot, Recorder(-1, self.plan.get("focus", []))
        self.events = os.path.join(folder, "events")
        self.hooks: Any = None
        self.claimed: bool | None = None
        self.opened: set[str] = set()

    def claim(self) -> bool:
        if self.claimed is None:
            try:
                flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
                self.recorder.descriptor, self.claimed = os.open(self.events, flags), True
            except OSError:
                self.claimed = False
            else:
                self._begin()
        return self.claimed

    def _begin(self) -> None:
        recorder = self.recorder
        recorder.write("pid", os.getpid())
        recorder.input_bytes = os.fstat(0).st_size if sys.stdin else 0
        others = [p for p in os.environ.pop("PYTHONPATH", "").split(os.pathsep) if p != self.boot]
        os.environ.update({"PYTHONPATH": os.pathsep.join(others)} if others else {})
        for name in os.environ.pop("FLIPSTEP_ADDED").split():
            os.environ.pop(name, None)
        vars(builtins).update({GATES: recorder.gates, HIT: recorder.hit})
        if "puzzle" in self.plan:
            from .mending.hooks import Hooks

            self.hooks = Hooks(self.plan, recorder.write)
        # Every id() is audited, and Python calls a plain function five times faster than a method.
        sys.addaudithook(lambda event, args: self._audit(event, args) if event in _AUDITED else 0)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._forget)
            _signal.signal(_signal.SIGUSR2, self._stopped)

    def _forget(self) -> None:
        self.recorder.descriptor = -1
        self.recorder.close_all()

    def _audit(self, event: str, args: Any) -> None:
        if event != "open":
            self.recorder.note("children")
            return
        if runpy := sys.modules.get("runpy"):  # which compiles a script without any loader
            vars(runpy)["compile"] = lambda *args: self.compiled(args[1]) or compile(*args)
        path, mode = args[:2]
        path = os.fspath(path) if type(path).__module__.startswith("pathlib") else path
        if type(path) is not str or mode not in ("r", "rb") or path[-3:] in (".py", "pyc"):
            return
        if len(self.opened) < 50 and path not in self.opened and is_users(os.path.abspath(path)):
            self.opened.add(path)
            self.recorder.input_bytes += os.path.getsize(path)
            self.recorder.write("opened", os.path.abspath(path))

    def compiled(self, path: str, probes: bool = True) -> CodeType | None:
        """The file with its probes; or None, to have Python run it as it is or report its fault."""
        if not is_users(path) or not self.claim():
            return None
        try:
            with open(path, "rb") as file:
                source = decode_source(file.read())
            self.recorder.files.add(path)
            self.recorder.write("file", path, source)
            tree = compile(source, path, "exec", _ONLY_AST, dont_inherit=True)
            if self.hooks:
                tree = self.hooks.instrumented(tree, path)
            elif probes:
                tree = Rewriter(lambda site: self.recorder.register(path, site)).module(tree)
            code: CodeType = compile(tree, path, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, OSError):
            return None
        return code

    def take_over(self, frame: FrameType, *_: object) -> None:
        """As a trace function: when the script is about to begin, run our copy in its place."""
        is_main = frame.f_globals is vars(sys.modules["__main__"])
        if not is_main or frame.f_code.co_name != "<module>":
            return
        sys.settrace(None)
        path = frame.f_code.co_filename
        if path in self.recorder.files or (code := self.compiled(path)) is None:
            return
        sys.setrecursionlimit(sys.getrecursionlimit() + 3)  # for the frames that we add
        try:
            exec(code, frame.f_globals)
        except SystemExit:
            raise
        except BaseException as error:
            _report(error)
            if isinstance(error, KeyboardInterrupt):
                self.end()
                _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
                os.kill(os.getpid(), _signal.SIGINT)
            raise SystemExit(1) from None
        raise SystemExit

    def _stopped(self, _: int, frame: Any) -> None:
        while frame and frame.f_code.co_filename not in self.recorder.files:
            frame = frame.f_back
        if frame:
            stack = self.recorder.stack_of(frame, frame.f_lineno)
            self.recorder.write("end", "stopped", stack, spelt(frame.f_locals))
        if self.hooks:
            self.hooks.end()
        self.recorder.flush()
        os._exit(1)

    def end(self) -> None:
        error = getattr(sys, "last_value", None)
        if type(error) is SyntaxError:  # perhaps in the script, which then never began
            self.compiled(os.path.abspath(error.filename or ""))
        if not self.claimed:
            return
        self.recorder.close_all()
        if self.hooks:
            self.hooks.end()
        entry, stack, variables = getattr(sys, "last_traceback", None), -1, {}
        while entry:
            if entry.tb_frame.f_code.co_filename in self.recorder.files:
                stack = self.recorder.stack_on(stack, entry.tb_frame, entry.tb_lineno)
                variables = spelt(entry.tb_frame.f_locals)
            entry = entry.tb_next
        if (
            type(error) is SyntaxError
            and (path := os.path.abspath(error.filename or "")) in self.recorder.files
        ):
            stack = self.recorder.stack_at(stack, path, error.lineno or 1, "<module>")
        self.recorder.write("end", "raised" if error is not None else "", stack, variables)
        self.recorder.flush()


def _report(error: BaseException) -> None:
    """Print a traceback as Python would, without the frame of ours that caught it."""
    trace = error.__traceback__ and error.__traceback__.tb_next
    sys.last_value, sys.last_traceback = error.with_traceback(trace), trace
    sys.excepthook(type(error), error, trace)


def install(boot: str) -> None:
    if "FLIPSTEP_PROBE" not in os.environ:
        return
    probe, plain = Probe(boot), SourceFileLoader.get_code
    generator = probe.plan.get("generator")
    atexit.register(probe.end)

    def get_code(loader: Any, name: str) -> Any:
        code = probe.compiled(loader.get_filename(name), probes=not generator)
        return code or plain(loader, name)

    SourceFileLoader.get_code = get_code  # type: ignore[assignment,method-assign]
    if generator:
        vars(builtins)["__flipstep_frames__"] = lambda: _frames(probe, generator, *sys.argv[1:])
    else:
        sys.settrace(probe.take_over)


def _frames(probe: Probe, name: str, path: str, *arguments: str) -> None:
    """Import a file, and record what one of its generators yields."""
    recorder, path = probe.recorder, os.path.abspath(path)
    module = type(sys)(os.path.splitext(os.path.basename(path))[0])
    module.__file__, sys.path[0], sys.argv = path, os.path.dirname(path), [path, *arguments]
    sys.modules.setdefault(module.__name__, module)
    try:
        exec(SourceFileLoader(module.__name__, path).get_code(module.__name__) or "", vars(module))
        if not callable(vars(module).get(name)):
            codes = {key: getattr(each, "__code__", None) for key, each in vars(module).items()}
            recorder.write(
                "offered", [k for k, code in codes.items() if code and code.co_flags & 32]
            )
            return
        frames = iter(vars(module)[name](*arguments))
        for count, value in enumerate(frames, 1):
            inner, stack, variables = frames, -1, {}
            while frame := getattr(inner, "gi_frame", None):
                stack, variables = recorder.stack_on(stack, frame, frame.f_lineno), frame.f_locals
                inner = getattr(inner, "gi_yieldfrom", None)
            if not recorder.frame(value, stack, variables) or count == FRAMES:
                recorder.write("closed", -1, "frames")
                break
    except Exception as error:
        _report(error)
        raise SystemExit(1) from None
