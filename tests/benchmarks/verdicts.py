"""How often `check` is right about a program: `python -m tests.benchmarks.verdicts FOLDER...`."""

import json
import sys
from collections import Counter

from tests.benchmarks.programs import flipstep, programs_in
from tests.benchmarks.timing import print_table

VERDICTS = ("right", "wrong", "crashed", "unreadable")


def main():
    counts = Counter()
    for program in programs_in(*sys.argv[1:]):
        done, seconds = flipstep(program, "check", program["input"], "--json")
        report = json.loads(done.stdout)
        counts[program["correct"], report["verdict"]] += 1
        is_missed = (report["verdict"] == "right") != program["correct"]
        print(program["name"], report["verdict"], report["parts"], f"{seconds:.1f} s", flush=True)
        if is_missed or report["verdict"] == "unreadable":
            print("\n".join(f"    {note}" for note in report["notes"]))
    names = {True: "correct", False: "faulty"}
    rows = [[name, *(str(counts[key, v]) for v in VERDICTS)] for key, name in names.items()]
    print_table(["Programs", *VERDICTS], rows)


if __name__ == "__main__":
    main()
