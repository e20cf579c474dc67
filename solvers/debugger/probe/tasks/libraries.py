"""Adapt the libraries that take a function's code, or its work, out of the probe's reach."""

from __future__ import annotations

from ..encode import OURS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from types import CodeType
    from typing import Any

_CODE = type((lambda: 0).__code__)
_FUNCTION = type(lambda: 0)


class Libraries:
    """The patches for those libraries. `sources` has the text of each hooked file, by path."""

    def __init__(self, sources: Mapping[str, str], note: Callable[[str], None]) -> None:
        self._sources, self._note = sources, note
        self._plain_codes: dict[tuple[str, CodeType], CodeType] = {}
        self._adapters = {  # by the end of a module's name, since packages carry their own copies
            "bdb": ("bdb", self._debugger),
            "bytecode": ("numba.core.bytecode", self._numba),
            "cloudpickle": ("cloudpickle.cloudpickle", self._cloudpickle),
            "cloudpickle_fast": ("cloudpickle.cloudpickle_fast", self._cloudpickle),
            "_dill": ("dill._dill", self._dill),
            "detect": ("dill.detect", self._dills_globals),
            "interpreters": ("concurrent.interpreters", self._interpreters),
            "process": ("multiprocessing.process", self._multiprocessing),
        }

    def patch_for(self, name: str) -> Callable[[Any], None] | None:
        ending, adapt = self._adapters.get(name.rpartition(".")[2], ("", None))
        if adapt is None or not name.endswith(ending):
            return None

        def patch(module: Any) -> None:
            try:  # noqa: SIM105
                adapt(module)
            except (AttributeError, KeyError):  # a version that is built otherwise
                pass

        return patch

    def _plain(self, code: CodeType) -> CodeType:
        path = code.co_filename
        if path not in self._sources:
            return code
        if (path, code) not in self._plain_codes:
            from ..rewriting.unhooked import without_hooks

            self._plain_codes[path, code] = without_hooks(code, self._sources[path])
        return self._plain_codes[path, code]

    def _debugger(self, module: Any) -> None:
        """Keep pdb from stopping inside a hook."""
        dispatch = module.Bdb.dispatch_call

        def dispatch_call(debugger: Any, frame: Any, *args: Any) -> Any:
            is_ours = frame.f_code.co_filename.startswith(OURS)
            return None if is_ours else dispatch(debugger, frame, *args)

        module.Bdb.dispatch_call = dispatch_call

    def _numba(self, module: Any) -> None:
        """Give numba a function's plain code, since it cannot compile the hooks."""
        code_of = module.get_code_object

        def get_code_object(function: Any) -> Any:
            code = code_of(function)
            if type(function) is _FUNCTION and self._plain(code) != code:
                function.__code__ = self._plain(code)
                self._note("compiled")
            return code_of(function)

        module.get_code_object = get_code_object

    def _cloudpickle(self, module: Any) -> None:
        """Pickle plain code. Calls in this process keep their hooks, and are still recorded."""
        table = module.CloudPickler._dispatch_table
        reduce = table[_CODE]
        table[_CODE] = lambda code: reduce(self._plain(code))

    def _dill(self, module: Any) -> None:
        table = module.Pickler.dispatch
        save = table[_CODE]
        table[_CODE] = lambda pickler, code: save(pickler, self._plain(code))

    def _dills_globals(self, module: Any) -> None:
        """Keep dill from pickling the hooks, as globals that the function needs."""
        names_in = module.nestedglobals
        module.nestedglobals = lambda code, *args, **options: names_in(
            self._plain(code) if type(code) is _CODE else code, *args, **options
        )

    def _interpreters(self, module: Any) -> None:
        plain_call = module.Interpreter._call

        def call(interpreter: Any, function: Any, args: Any, options: Any) -> Any:
            self._note("interpreters")
            return plain_call(
                interpreter, self._shared(function), tuple(map(self._shared, args)), options
            )

        module.Interpreter._call = call

    def _shared(self, value: Any) -> Any:
        """Return a function with plain code for another interpreter, if it needs only built-ins."""
        if type(value) is not _FUNCTION or value.__code__.co_filename not in self._sources:
            return value
        from dis import get_instructions

        code = self._plain(value.__code__)
        names = {it.argval for it in get_instructions(code) if it.opname == "LOAD_GLOBAL"}
        has_state = value.__closure__ or value.__defaults__ or value.__kwdefaults__ or vars(value)
        if has_state or not names.isdisjoint(value.__globals__):
            return value
        return _FUNCTION(code, value.__globals__)

    def _multiprocessing(self, module: Any) -> None:
        """Note when a process starts, since Python audits none that is spawned."""
        plain_start = module.BaseProcess.start

        def start(process: Any) -> None:
            self._note("children")
            plain_start(process)

        module.BaseProcess.start = start
