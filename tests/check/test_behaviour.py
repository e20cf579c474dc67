"""When a fake program fails, and what it gives instead: each puzzle's two tables."""

from functools import cache
from itertools import islice

import pytest

from solvers import Orientation, read
from solvers.debugger.check.puzzles.jigsaw.frames import board_of, monster_gaps, upright
from solvers.debugger.check.puzzles.table import TRAITS, case_of
from solvers.debugger.check.search.conditions import simplest_rule
from solvers.debugger.check.search.population import small_inputs
from tests import plain
from tests.check.fake import AMBIGUOUS, checked, fields_of, off_by, patterns_in, score, scoring
from tests.check.running import judged
from tests.support import PUZZLES, generate, parts, sample

MIRRORS = generate("mirrors", patterns=20).text
OWN = {"mirrors": MIRRORS, "origami": sample("origami"), "jigsaw": sample("jigsaw-traps")}


@cache
def members(puzzle):
    """The texts and cases of a population, which all the tests of one table share."""
    own = case_of(read(OWN[puzzle]))
    return {text: case_of(read(text)) for text in islice(small_inputs(own), own.inputs.POPULATION)}


@cache
def features(puzzle, part):
    return [TRAITS[puzzle].features(case.model, part) for case in members(puzzle).values()]


def rule_for(puzzle, fails, part=1):
    failed = [bool(fails(text, case)) for text, case in members(puzzle).items()]
    inputs = features(puzzle, part)
    return str(simplest_rule(inputs, failed, inputs[failed.index(True)]))


def description_of(puzzle, part, gives):
    """The first description that fits every wrong answer."""
    results = [
        judged(case, f"Part {part}: {value}")
        for text, case in islice(members(puzzle).items(), 30)
        if (value := gives(text, case)) != case.expected[part]
    ]
    table = TRAITS[puzzle].descriptions(results[0], part)
    return next((it.text for it in table if all(map(it.fits, results))), None)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_every_member_is_a_legal_input_with_the_plain_solvers_answers(puzzle):
    for text, case in islice(members(puzzle).items(), 0, None, 4):
        assert not case.puzzle.warnings
        assert case.inputs.is_small(case.model)
        assert case.expected[1] == getattr(plain, puzzle)(text)[0]


def skipping(is_skipped):
    def line(rows, smudges):
        at = plain.mirror_at(rows, smudges)
        return 0 if is_skipped(at, len(rows)) else at

    return lambda rows, smudges: score(rows, smudges, line)


def swapped(rows, smudges):
    return score(plain.transposed(rows), smudges)


def without_the_last(text):
    return [sum(score(rows, n) for rows in patterns_in(text)[:-1]) for n in (0, 1)]


@pytest.mark.parametrize(
    ("faulty", "rule"),
    [
        (skipping(lambda at, size: at == size - 1), "is next to the last row or column"),
        (skipping(lambda at, _: at == 1), "is next to the first row or column"),
        (skipping(lambda at, size: 2 * at > size), "lies in the pattern's second half"),
        (skipping(lambda at, _: at > 9), "has 10 or more rows or columns before it"),
        (lambda rows, smudges: 100 * plain.mirror_at(rows, smudges), "lies between columns"),
    ],
)
def test_the_place_of_the_mirror_lines_that_are_missed(faulty, rule):
    found = rule_for("mirrors", lambda text, case: scoring(faulty)(text)[0] != case.expected[1])
    assert found == f"the line {rule}"


@pytest.mark.parametrize(
    ("solve", "words"),
    [
        (without_the_last, "For the file's last pattern, it scores nothing."),
        (scoring(skipping(lambda at, _: at > 2)), "wrong, it scores nothing."),
        (scoring(swapped), "swaps the weights"),
        (scoring(lambda rows, n: score(rows, n) % 100 or score(rows, n) // 10), "scores 10 for"),
        (scoring(lambda rows, _: score(rows, 0)), "scores part 1's line"),
        (scoring(lambda rows, n: score(rows[::-1], n)), "counts from the far end"),
    ],
)
def test_what_a_pattern_scores_instead(solve, words):
    assert words in description_of("mirrors", 2, lambda text, _: solve(text)[1])


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_result_that_follows_nothing_gets_no_description(puzzle):
    part = 1 if puzzle == "origami" else 2
    assert description_of(puzzle, part, lambda text, case: case.expected[part] + len(text)) is None


def stops_short(_, case):
    return (case.model.dots.max(axis=0) < case.model.extent.high).any()


def test_dots_that_stop_short_of_the_edge():
    assert (
        rule_for("origami", stops_short)
        == "the dots stop short of the sheet's right or bottom edge"
    )


def test_one_letter_that_is_misread():
    assert (
        rule_for("origami", lambda _, case: "G" in case.expected[2], 2) == "the letters include G"
    )


def test_dots_that_are_counted_before_any_fold():
    assert "before any fold" in description_of("origami", 1, lambda _, case: len(case.model.dots))


def is_mirrored(_, case):
    poses = board_of(case.model, upright(case.model)).poses.values()
    return min(poses, key=lambda pose: pose.tile.index).turn in tuple(Orientation)[4:]


def test_a_picture_that_cannot_be_flipped():
    rule = "the picture, built from the file's first tile as it lies, is mirrored"
    assert rule_for("jigsaw", is_mirrored, 2) == rule


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (lambda gaps: 15 * len(gaps), "It finds no monster"),
        (lambda gaps: 15 * (len(gaps) - 1), "It finds only one monster"),
        (lambda _: -15, "too low by exactly 1 monster"),
        (len, "It takes away 14 for each monster"),
        (
            lambda gaps: 15 * int((gaps[:, 0] <= 7).sum()),
            "within 7 cells of the picture's top edge",
        ),
    ],
)
def test_what_becomes_of_the_monsters(error, words):
    def gives(_, case):
        return case.expected[2] + error(monster_gaps(case.model))

    assert words in description_of("jigsaw", 2, gives)


def test_a_condition_and_a_description_are_counted_on_fresh_inputs():
    seen = []

    def solve(text):
        seen.append(text)
        return scoring(skipping(lambda at, _: at == 1))(text)

    words = checked(MIRRORS, solve)
    (failed, tried), (others_failed, others) = map(words.condition.get, ("matching", "others"))
    assert words.condition["text"] == "whenever the line is next to the first row or column"
    assert (failed, others_failed, words.instead["fits"]) == (tried, 0, (failed, failed))
    assert min(tried, others) > 20
    assert len(set(seen)) > 1.5 * (tried + others)
    assert words.proof["kind"] == "input"
    for text, is_right in ((words.proof["failing"], False), (words.proof["passing"], True)):
        assert (solve(text)[0] == parts(text)[0]) == is_right


@pytest.mark.parametrize(
    ("text", "trips", "words"),
    [
        (MIRRORS, lambda text: text.endswith("\n"), "one final newline"),
        (MIRRORS, lambda text: not text.endswith("\n\n"), "newline"),
        (MIRRORS.replace("\n", "\r\n"), lambda text: "\r" in text, "CRLF"),
        ("\ufeff" + MIRRORS, lambda text: text[0] == "\ufeff", "byte order mark"),
    ],
    ids=["newline", "blank line", "crlf", "bom"],
)
def test_a_way_of_saving_the_file_is_a_condition(text, trips, words):
    report = checked(text, lambda text: (parts(text)[0] + trips(text), parts(text)[1]))
    assert words in report.condition["text"]
    assert fields_of(report, "cure")
    assert report.proof["kind"] == "input"
    assert trips(report.proof["failing"])
    assert not trips(report.proof["passing"])


def test_a_fault_on_nearly_every_input_is_proved_by_its_description():
    words = checked(MIRRORS, scoring(swapped))
    assert (words.condition, words.proof["kind"]) == (None, "mistake")
    assert words.when.startswith("It fails on nearly all fresh inputs")
    assert len(set(words.proof["inputs"])) == 3


@pytest.mark.parametrize("otherwise", [off_by(lambda _: 3), lambda _: AMBIGUOUS])
def test_a_chance_match_on_the_users_own_input_is_not_stated(otherwise):
    words = checked(
        MIRRORS, lambda text: (scoring(swapped) if text == MIRRORS else otherwise)(text)
    )
    assert (words.cause, words.instead, words.proof) == (None, None, None)


def test_a_failure_at_random_gets_an_example_and_no_cause():
    words = checked(
        MIRRORS, off_by(lambda text: text.count("#") * (len(text) % 3 == len(MIRRORS) % 3))
    )
    assert (words.cause, words.proof) == (None, None)
    assert words.example.startswith("On 1 pattern, it gives")
    assert words.when.endswith("no rule was found.")


@pytest.mark.parametrize("has_second_bug", [True, False])
def test_a_second_bug_that_real_inputs_never_show_gets_one_line(population, has_second_bug):
    def solve(text):
        (one, two), gaps = parts(text), monster_gaps(read(text).model)
        return one + (len(gaps) != 3) + (has_second_bug and not gaps.all()), two

    own = generate("jigsaw", 2, size=(8, 8)).text
    assert ("a monster touches the picture's edge" in checked(own, solve).also) == has_second_bug
