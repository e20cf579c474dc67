"""What `check` says of faulty programs: python -m tests.benchmarks.causes FOLDER...

Each program.json also has `bug`, its `line` and `function`, and whether that is a `helper`.
Whether a stated cause is true takes a reader, so both are printed.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from tests.benchmarks.programs import flipstep, programs_in


def checked(program):
    done, seconds = flipstep(program, "check", program["input"], "--json")
    report = json.loads(done.stdout)
    kind = report["proof"]["kind"] if report["proof"] else "NOT PROVED"
    marks = f"{' (helper)' if program.get('helper') else ''}: {report['verdict']}, {kind}"
    print(
        f"{program['name']}{marks}, {report['runs']} runs, {seconds:.0f} s\n"
        f"  bug:   {program.get('function')}:{program.get('line')} {program.get('bug')}\n"
        f"  found: {report['cause'] or report['seen']}",
        flush=True,
    )
    return program.get("helper", False), report["proof"] is not None, seconds


if __name__ == "__main__":
    with ThreadPoolExecutor(2) as pool:
        rows = list(pool.map(checked, programs_in(*sys.argv[1:])))
    helpers, times = [proved for helper, proved, _ in rows if helper], [row[2] for row in rows]
    print(f"proved: {sum(row[1] for row in rows)} of {len(rows)}", end="; ")
    print(f"in helpers: {sum(helpers)} of {len(helpers)}", end="; ")
    print(f"median {median(times):.0f} s, longest {max(times):.0f} s")
