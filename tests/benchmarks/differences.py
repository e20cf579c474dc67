"""Where two runs first differ: python -m tests.benchmarks.differences FAULTY CORRECT

Each faulty program.json also has the `function` that was edited, and the `origin` that it shares
with its correct original. Both run on the faulty one's input, each with a string hash of its own.
"""

import gc
import shutil
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from solvers.debugger.compare.comparison import compare_runs, listing
from tests.benchmarks.pictures import traced
from tests.benchmarks.programs import programs_in


def recorded(program, given):
    with TemporaryDirectory() as folder:
        copy = shutil.copytree(program["folder"], Path(folder, "program"))
        (copy / program["input"]).write_bytes(given)
        return traced(program | {"folder": copy})


def first_difference(faulty, correct):
    """Its step, if any, and the seconds that comparing took."""
    given = (faulty["folder"] / faulty["input"]).read_bytes()
    new, old = recorded(faulty, given), recorded(correct, given)
    started = time.perf_counter()
    comparison = compare_runs(new, old)
    seconds, first = time.perf_counter() - started, comparison.first
    return None if first is None else listing(comparison).steps[first], seconds


if __name__ == "__main__":
    gc.disable()  # as the command does
    originals, hits = {it["origin"]: it for it in programs_in(sys.argv[2])}, []
    for program in programs_in(sys.argv[1]):
        step, seconds = first_difference(program, originals[program["origin"]])
        gc.collect()
        found = step and step.fields.get("function")
        hits.append(found == program["function"].rpartition(".")[2])
        print(
            f"{'ok  ' if hits[-1] else 'MISS'} {program['name']}: {program['function']}; "
            f"found in {found}, in {seconds:.1f} s: {step and step.text}",
            flush=True,
        )
    print(f"{sum(hits)} of {len(hits)} in the function that was edited")
