"""Quick forms of `tests.benchmarks.language`: the instrumenters on CPython's own code."""

import sys

import pytest

from tests.benchmarks import language

MODES = ["survey", "states"]
LIBRARY = ["contextlib", "functools", "heapq", "asyncio/locks"]
LANGUAGE_TESTS = ["test_augassign", "test_scope"]


@pytest.mark.parametrize("mode", MODES)
def test_modules_of_the_standard_library_are_rewritten_and_compiled(mode):
    paths = [language.library_of(sys.executable) / f"{name}.py" for name in LIBRARY]
    if not all(path.is_file() for path in paths):
        pytest.skip("this Python has no source for its standard library")
    assert language.compile_all(paths, language.plan_of(mode)) == dict.fromkeys(paths, "compiled")


@pytest.mark.parametrize("name", LANGUAGE_TESTS)
def test_cpythons_language_tests_end_as_they_do_alone(name):
    paths = language.language_tests(sys.executable, [name])
    if not paths:
        pytest.skip("this Python is installed without its tests")
    alone = language.outcomes_of(paths[0], None)
    assert ("passed", "") in alone.values()
    for mode in MODES:
        hooked = language.outcomes_of(paths[0], language.plan_of(mode))
        assert language.differences(alone, hooked) == {}, mode
