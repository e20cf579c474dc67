"""Try a subject in a child process: alone if it can be, or else within a run of its program."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from solvers.debugger import probe
from solvers.debugger.check.bench.finding import Doubt, Finding, Subject
from solvers.debugger.check.bench.judging import Seen, judge
from solvers.debugger.running.confinement.folders import confined_to
from solvers.debugger.running.confinement.rules import Refusal, describe_refusals
from solvers.debugger.running.copied import CopiedProgram
from solvers.debugger.running.environment import MARKER
from solvers.debugger.running.interpreter import users_python
from solvers.debugger.running.process import Launch
from solvers.debugger.running.run import Interrupted
from solvers.debugger.running.scratch import Scratch
from solvers.errors import InputError
from solvers.masking import masked_data
from solvers.puzzles import PUZZLES, read
from solvers.words import clipped

# The probe gets a name of its own, and the working folder cannot hide what it imports.
_BOOT = f"""import sys
sys.path[:] = filter(None, sys.path)
import json
sys.modules["_flipstep_bench"] = package = type(sys)("_flipstep_bench")
package.__path__ = [{os.path.dirname(probe.__file__)!r}]
from _flipstep_bench.bench.start import main
main(json.loads(bytes.fromhex(sys.argv[1])))"""
_UNCONFINED = "it starts other programs, which flipstep cannot confine here: add --unconfined"
_NEIGHBOURS, _INPUT_BYTES = 200, 100_000


@dataclass
class Trial:
    subject: Subject
    _running: Launch | CopiedProgram | None = None
    _folder: TemporaryDirectory[str] | None = None
    _is_stopped: bool = False
    _refusals: list[Refusal] = field(default_factory=list)
    _may_repeat: bool = True

    def run(self) -> Finding:
        """Raises InputError if it cannot be called."""
        subject = self.subject
        for file in filter(None, (subject.file, subject.input)):
            if not os.path.isfile(file):
                raise InputError("no such file", file=file)
        self._folder = TemporaryDirectory(prefix="flipstep-", ignore_cleanup_errors=True)
        with self._folder as folder:
            given = Path(subject.input) if subject.input else None
            scratch = Scratch(Path(folder), given, [subject.file]) if subject.file else None
            lines = self._child(Path(folder), scratch)
            finding = judge(subject, _ways(lines))
            is_open = finding is None or finding.doubt is Doubt.NO_GRID
            problems = [_problem(lines)]
            if scratch and subject.name and is_open and not lines[-1].get("is_final"):
                for arguments in ([], [str(scratch.input)]):
                    lines = self._child(Path(folder), scratch, arguments)
                    if _ways(lines) or lines[-1].get("is_final"):
                        break
                finding = judge(subject, _ways(lines)) or finding
                problems.append(_problem(lines))
        refused = describe_refusals(self._refusals)
        if finding is None:
            cause = "; and in a run, ".join(clipped(it, 300) for it in dict.fromkeys(problems))
            text = (
                f"cannot be called: {cause}. {refused}" if refused else f"cannot be called: {cause}"
            )
            raise InputError(text, file=clipped(str(subject)))
        return replace(finding, refused=refused)

    def stop(self) -> None:
        """End the child, and start no other. A signal or another thread may call it."""
        self._is_stopped = True
        if self._running:
            self._running.kill()
        if self._folder:
            self._folder.cleanup()

    def _child(
        self, folder: Path, scratch: Scratch | None, arguments: list[str] | None = None
    ) -> list[Seen]:
        """With `arguments`, the whole program is run."""
        if self._is_stopped:
            return [{"problem": f"it {Interrupted()}", "is_final": True}]
        if not self._may_repeat:
            return [{"problem": _UNCONFINED, "is_final": True}]
        subject, report = self.subject, folder / "report"
        report.write_bytes(b"")
        plan = subject._asdict() | {"report": str(report), "arguments": arguments}
        plan["is_recorded"] = arguments is not None
        if scratch:
            plan["file"] = str(scratch.twin(Path(os.path.abspath(subject.file))))
            plan["input"] = str(scratch.input)
        words = ["-B", "-c", _BOOT, json.dumps(plan).encode().hex()]
        if scratch:
            command = [users_python(), *words]
            self._running = CopiedProgram(command, scratch, unconfined=subject.unconfined)
            run = self._running.run(_input_for(subject), subject.timeout)
        else:
            confinement, variables = confined_to(folder, os.environ)
            self._running = Launch(
                [sys.executable, *words],
                folder,
                subject.timeout,
                {**os.environ, **variables, MARKER: str(folder)},
                stdin=subprocess.DEVNULL,
                cwd=folder,
                marker=MARKER,
                confinement=None if subject.unconfined else confinement,
            )
            run = self._running.run()
        self._refusals += run.refusals
        self._may_repeat = run.is_confined or subject.unconfined
        lines: list[Seen] = []
        with suppress(OSError, ValueError):  # a killed child may leave half a line
            for line in report.read_text("utf-8").splitlines():
                lines.append(json.loads(scratch.as_the_user_knows(line) if scratch else line))
        if run.failed or not lines:
            lines.append({"problem": f"it {run.ending}", "is_final": True})
        return masked_data(lines)


def _ways(lines: Sequence[Seen]) -> list[Seen]:
    return [line for line in lines if "calls" in line]


def _problem(lines: Sequence[Seen]) -> str:
    """Of the errors, the first that is not merely a complaint about the type of the grid."""
    if "problem" in lines[-1]:
        return str(lines[-1]["problem"])
    errors: list[str] = [way["calls"][0].get("error", "") for way in _ways(lines)]
    return min(errors, key=lambda error: error.startswith(("TypeError", "AttributeError")))


def _input_for(subject: Subject) -> bytes:
    """The input that was given, or a jigsaw beside the script, or else a fresh one."""
    try:
        if subject.input:
            return Path(subject.input).read_bytes()
    except OSError as error:
        raise InputError(error.strerror or "cannot be read", file=subject.input) from None
    for path in sorted(islice(Path(subject.file).parent.glob("*"), _NEIGHBOURS)):
        with suppress(OSError, InputError):
            if path.is_file() and path.stat().st_size < _INPUT_BYTES:
                data = path.read_bytes()
                if data.startswith(b"Tile ") and read(data).name == "jigsaw":
                    return data
    return PUZZLES["jigsaw"].generate(Random(1)).text.encode()
