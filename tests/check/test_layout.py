"""The folders of `check` import one another in one direction only."""

from tests.test_promises import imports

PACKAGE = "solvers.debugger.check."
ORDER = ["bench", "reading", "", "puzzles", "search", "say"]


def rank(module):
    folder = module.removeprefix(PACKAGE).partition(".")[0]
    return ORDER.index(folder if folder in ORDER else "")


def test_no_folder_imports_from_a_later_one():
    upward = [
        (module, other)
        for module, imported in imports().items()
        for other in imported
        if module.startswith(PACKAGE) and other.startswith(PACKAGE) and rank(other) > rank(module)
    ]
    assert upward == []
