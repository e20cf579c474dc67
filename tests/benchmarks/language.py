"""Whether the instrumenters handle all of Python, and leave its behaviour as it is.

    python -m tests.benchmarks.language compile [FOLDER...]   default: the standard library
    python -m tests.benchmarks.language behave [MODULE...]    default: CPython's language tests

`compile` rewrites and compiles every file, and runs none. `behave` runs each test module alone
and with hooks, and lists the test methods whose outcome differs. Both go through the real probe.
"""

import argparse
import json
import shutil
import subprocess
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from solvers import read
from solvers.debugger.running.launcher import Launch
from tests.support import PUZZLES, sample

MODES = ("trace", "survey", "states")
LANGUAGE_TESTS = """
    test_asyncgen test_augassign test_binop test_bool test_class test_compare test_contains
    test_coroutines test_decorators test_dictcomps test_except_star test_exception_variations
    test_exceptions test_fstring test_funcattrs test_generator_stop test_generators test_genexps
    test_global test_grammar test_index test_iter test_keywordonlyarg test_listcomps
    test_named_expressions test_patma test_positional_only_arg test_property test_raise
    test_richcmp test_scope test_setcomps test_slice test_subclassinit test_super
    test_type_aliases test_type_annotations test_type_params test_unpack test_unpack_ex test_with
    test_yield_from
""".split()  # noqa: SIM905
_BATCH = 50  # files for one process, since the probe keeps what it knows of each
_TIMEOUT = 600

# Both scripts write a JSON line for each result, so that a crash loses only the rest.
_COMPILE = """
import json, sys, warnings
from importlib.machinery import SourceFileLoader

warnings.simplefilter("ignore")
for path in sys.argv[1:]:
    try:
        with open(path, "rb") as file:
            compile(file.read(), path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError):
        outcome = "invalid"
    else:
        try:
            SourceFileLoader("module", path).get_code("module")
            outcome = "compiled"
        except Exception as error:
            outcome = repr(error)
    with open("results", "a") as results:
        print(json.dumps([path, outcome, ""]), file=results)
"""
_BEHAVE = """
import faulthandler, json, os, sys, unittest

def write(test, outcome, detail=""):
    with open(results, "a") as file:
        print(json.dumps([test.id(), outcome, detail]), file=file)

class Result(unittest.TestResult):
    def startTest(self, test):
        write(test, "hung or crashed")
        faulthandler.dump_traceback_later(20, exit=True, file=sys.__stderr__)

    def stopTest(self, test):
        problems, skipped = self.errors + self.failures, self.skipped
        self.errors, self.failures, self.skipped = [], [], []
        if problems:
            write(test, "failed", problems[0][1])
        else:
            write(test, "skipped" if skipped else "passed")

def methods(suite):
    for test in suite:
        yield from methods(test) if isinstance(test, unittest.TestSuite) else [test]

results, (_, module, done) = os.path.abspath("results"), sys.argv
sys.path.insert(0, os.getcwd())
tests = list(methods(unittest.defaultTestLoader.loadTestsFromName(module)))
unittest.TestSuite(tests[int(done):]).run(Result())
"""


@cache
def library_of(python):
    code = "import sysconfig; print(sysconfig.get_path('stdlib'))"
    return Path(subprocess.check_output([python, "-c", code], text=True).strip())


def sources_in(folder):
    paths = sorted(Path(folder).rglob("*.py"))
    return [path for path in paths if "site-packages" not in path.relative_to(folder).parts]


def language_tests(python, names=LANGUAGE_TESTS):
    """The files of those that this Python has."""
    paths = (library_of(python) / "test" / f"{name}.py" for name in names)
    return [path for path in paths if path.is_file()]


@cache
def plan_of(mode, puzzle="jigsaw"):
    """What the probe is asked to do by `trace`, or by `check` when it surveys or reads states."""
    if mode == "trace":
        return {}
    states = import_module(f"solvers.debugger.check.puzzles.{puzzle}.states")
    world = states.world_of(read(sample(f"{puzzle}-small")).model)
    watching = {"survey": mode == "survey", "states": mode == "states", "coverage": False}
    return {"puzzle": puzzle, "world": world, "patches": [], "edits": [], **watching}


def _run(python, script, arguments, folder, plan):
    """Each result by its name, and the probe's own faults by path. The script is not hooked."""
    command = [python, "-B", "-c", script, *map(str, arguments)]
    run = Launch(command, _TIMEOUT, plan=plan, cwd=folder).run()
    path = folder / "results"
    lines = map(json.loads, path.read_text().splitlines() if path.exists() else [])
    results = {name: (outcome, detail) for name, outcome, detail in lines}
    if run.failed:
        results["the process"] = str(run.ending), run.stderr.text
    seen = {event[1] for event in run.events if event[0] == "file"}
    return results, dict(run.faults), seen


def compile_all(paths, plan, python=sys.executable):
    """For each file that Python itself compiles: "compiled", or why the instrumenter failed."""
    outcomes = {}
    for start in range(0, len(paths), _BATCH):
        with TemporaryDirectory() as name:
            folder, batch = Path(name).resolve(), paths[start : start + _BATCH]
            copies = {
                shutil.copy(path, f"{folder / str(n)}.py"): path for n, path in enumerate(batch)
            }
            results, faults, seen = _run(python, _COMPILE, copies, folder, plan)
        for copy, path in copies.items():
            outcome, _ = results.get(copy) or results["the process"]
            if outcome == "compiled" and copy not in seen:
                outcome = "the probe did not see it"
            if outcome != "invalid":
                outcomes[path] = faults.get(copy, outcome)
    return outcomes


def outcomes_of(path, plan, python=sys.executable):
    """Each test method's outcome and traceback, with the module as a file of the user's."""
    with TemporaryDirectory() as name:
        folder = Path(name).resolve()
        copy = shutil.copy(path, folder)
        results, faults, seen = _run(python, _BEHAVE, [path.stem, 0], folder, plan)
        done = 0
        while "the process" in results and len(results) - 1 > done:  # go on after a crash
            done = len(results) - 1
            results, later, _ = _run(python, _BEHAVE, [path.stem, done], folder, plan)
            faults |= later
    if plan is not None and copy not in seen:
        faults[copy] = "the probe did not see it"
    return results | {
        f"the probe, in {Path(at).name}": ("fault", why) for at, why in faults.items()
    }


def differences(alone, hooked):
    """The test methods whose outcomes differ, each with its outcome and traceback under hooks."""
    absent = "not run", ""
    names = sorted({*alone, *hooked})
    pairs = ((name, alone.get(name, absent), hooked.get(name, absent)) for name in names)
    return {name: after for name, before, after in pairs if before[0] != after[0]}


def _report_compiling(options, plans):
    folders = options.targets or [library_of(options.python)]
    paths, failures = [path for folder in folders for path in sources_in(folder)], 0
    for mode, plan in plans.items():
        outcomes = compile_all(paths, plan, options.python)
        failed = {path: why for path, why in outcomes.items() if why != "compiled"}
        for path, why in failed.items():
            print(f"  {mode}: {path}: {why}")
        print(f"{mode}: {len(outcomes) - len(failed)} of {len(outcomes)} files", flush=True)
        failures += len(failed)
    return failures


def _report_behaviour(options, plans):
    paths = language_tests(options.python, options.targets or LANGUAGE_TESTS)
    methods, counts = 0, dict.fromkeys(plans, 0)
    for path in paths:
        alone = outcomes_of(path, None, options.python)
        methods += len(alone)
        for mode, plan in plans.items():
            differing = differences(alone, outcomes_of(path, plan, options.python))
            counts[mode] += len(differing)
            for name, (outcome, detail) in differing.items():
                why = detail if options.verbose else detail.strip().rpartition("\n")[2][:120]
                print(f"  {mode}: {name}: {outcome}: {why}", flush=True)
    for mode, count in counts.items():
        print(f"{mode}: {count} of {methods} test methods differ, in {len(paths)} modules")
    return sum(counts.values())


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["compile", "behave"])
    parser.add_argument("targets", nargs="*")
    parser.add_argument("--python", default=sys.executable, help="the Python to measure on")
    parser.add_argument("--modes", nargs="+", choices=MODES, default=MODES)
    parser.add_argument("--puzzle", choices=PUZZLES, default="jigsaw", help="for check's hooks")
    parser.add_argument("--verbose", action="store_true", help="show whole tracebacks")
    options = parser.parse_args()
    plans = {mode: plan_of(mode, options.puzzle) for mode in options.modes}
    report = _report_compiling if options.measure == "compile" else _report_behaviour
    sys.exit(bool(report(options, plans)))


if __name__ == "__main__":
    main()
