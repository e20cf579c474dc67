"""What `check` says of faulty programs: python -m tests.benchmarks.causes FOLDER...

Each program.json also has `bug`, and the `function` that holds it. Whether a stated cause is true
takes a reader, so both are printed.
"""

import json
import sys

from tests.benchmarks.programs import flipstep, programs_in

if __name__ == "__main__":
    for program in programs_in(*sys.argv[1:]):
        done, seconds = flipstep(program, "check", program["input"], "--json")
        report = json.loads(done.stdout)
        code = [finding for finding in report["findings"] if finding["kind"] == "code"]
        is_found = program.get("function") in [finding["function"] for finding in code]
        marks = " helper" * program.get("helper", False) + " FOUND" * is_found
        print(f"{program['name']}{marks}: {report['runs']} runs, {seconds:.0f} s")
        print(f"  bug:   {program.get('function')}:{program.get('line')} {program.get('bug')}")
        print(f"  cause: {report['cause']}")
        print(
            "".join(f"  code:  {each['function']}: {each['text']}\n" for each in code), flush=True
        )
