"""How often the bench names a helper: `python -m tests.benchmarks.helpers LIST.json`.

Each item has `folder`, `file`, `name` and `expected`: an orientation's name, `all` or `other`.
"""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tests.benchmarks.timing import print_table

OUTCOMES = ("named rightly", "not named", "named wrongly")


def named(helper, base):
    """What the bench calls it, or None if it cannot call it; and its words."""
    command = [Path(sys.executable).with_name("flipstep"), "bench", "--json"]
    command.append(f"{helper['file']}:{helper['name']}")
    done = subprocess.run(command, cwd=base / helper["folder"], capture_output=True, text=True)
    if done.returncode not in (0, 1) or not done.stdout:
        return None, done.stderr.strip()
    report = json.loads(done.stdout)
    return report["orientation"] or ("other" if done.returncode else "all"), report["text"]


def main():
    path, counts = Path(sys.argv[1]), Counter()
    for helper in json.loads(path.read_text()):
        name, text = named(helper, path.parent)
        is_unnamed = name in (None, "other")
        outcome = OUTCOMES[0 if name == helper["expected"] else 1 if is_unnamed else 2]
        counts[outcome] += 1
        print(helper["folder"], helper["name"], helper["expected"], outcome, flush=True)
        if name != helper["expected"]:
            print(f"    {text}")
    print_table(list(OUTCOMES), [[str(counts[outcome]) for outcome in OUTCOMES]])


if __name__ == "__main__":
    main()
