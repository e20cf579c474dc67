"""Each kind of guess about an input is proved for a program with that fault, and for no other."""

import pytest

from solvers import Orientation, read
from solvers.debugger.check.proof import prove
from solvers.debugger.check.puzzles.jigsaw import hypotheses as jigsaw
from solvers.debugger.check.puzzles.jigsaw import monsters
from solvers.debugger.check.puzzles.jigsaw.frames import board_of, upright
from solvers.debugger.check.puzzles.mirrors import hypotheses as mirrors
from solvers.debugger.check.puzzles.origami import hypotheses as origami
from solvers.debugger.check.search import known, savings
from solvers.jigsaw.sea import find_monsters, picture_of
from tests import plain
from tests.check.fake import (
    AMBIGUOUS,
    checked,
    fields_of,
    lab_of,
    off_by,
    patterns_in,
    score,
    scoring,
)
from tests.support import generate, parts, sample

MIRRORS = generate("mirrors", patterns=20).text


def first_cause(lab, hypotheses):
    return next(filter(None, (prove(lab, hypothesis) for hypothesis in hypotheses)), None)


def cause_by(methods, text, solve):
    lab = lab_of(text, solve)
    assert not lab.first.is_right
    seen = [*methods.observe(lab, lab.first)]
    return first_cause(lab, methods.hypotheses(lab, lab.first, seen))


@pytest.mark.parametrize(
    ("text", "trips", "words"),
    [
        (MIRRORS, lambda text: text.endswith("\n"), "no final newline"),
        (MIRRORS, lambda text: not text.endswith("\n\n"), "blank line"),
        (MIRRORS.replace("\n", "\r\n"), lambda text: "\r" in text, "LF"),
        ("\ufeff" + MIRRORS, lambda text: text[0] == "\ufeff", "byte order mark"),
    ],
    ids=["newline", "blank line", "crlf", "bom"],
)
def test_a_way_of_saving_the_file_is_proved_by_a_pair(text, trips, words):
    report = checked(text, lambda text: (parts(text)[0] + trips(text), parts(text)[1]))
    assert words in report.cause
    assert report.proof["kind"] == "input"
    assert trips(report.proof["failing"])
    assert not trips(report.proof["passing"])


def test_a_way_of_saving_that_cures_only_one_input_is_no_cause():
    lab = lab_of(MIRRORS, off_by(lambda text: text != MIRRORS.rstrip()))
    assert first_cause(lab, savings.hypotheses(lab, lab.first)) is None


def swapped(rows, smudges):
    return score(plain.transposed(rows), smudges)


def test_a_known_mistake_is_proved_by_foretelling_fresh_inputs():
    report = checked(MIRRORS, scoring(swapped))
    assert report.proof["kind"] == "mistake"
    assert report.proof["name"] == "weights-swapped"
    assert len(set(report.proof["inputs"])) >= 2


@pytest.mark.parametrize("otherwise", [plain.mirrors, off_by(lambda _: 3), lambda _: AMBIGUOUS])
def test_a_chance_match_with_a_known_mistake_is_no_cause(otherwise):
    lab = lab_of(MIRRORS, lambda text: (scoring(swapped) if text == MIRRORS else otherwise)(text))
    look = known.first_look(lab.first)
    assert look.named.mistake.name == "weights-swapped"
    assert first_cause(lab, known.hypotheses(lab, look)) is None


def test_a_fault_that_no_experiment_cures_has_no_cause_and_no_proof():
    report = checked(MIRRORS, off_by(lambda _: 5000))
    assert report.cause is None
    assert report.proof is None
    assert "how the file is saved" in report.ruled_out


def skipping(is_skipped):
    def line(rows, smudges):
        at = plain.mirror_at(rows, smudges)
        return 0 if is_skipped(at, len(rows)) else at

    return lambda rows, smudges: score(rows, smudges, line)


@pytest.mark.parametrize(
    ("when", "faulty"),
    [
        ("last-gap", skipping(lambda at, size: at == size - 1)),
        ("first-gap", skipping(lambda at, _: at == 1)),
        ("second-half", skipping(lambda at, size: 2 * at > size)),
        ("first-half", skipping(lambda at, size: 2 * at < size)),
        ("columns", lambda rows, smudges: 100 * plain.mirror_at(rows, smudges)),
        ("rows", lambda rows, smudges: plain.mirror_at(plain.transposed(rows), smudges)),
    ],
)
def test_the_place_of_the_lines_that_are_missed(when, faulty):
    assert cause_by(mirrors, MIRRORS, scoring(faulty)).claim.when == when


def test_patterns_that_are_only_scored_wrongly_together():
    solve = off_by(lambda text: len(patterns_in(text)) - 1)
    assert cause_by(mirrors, MIRRORS, solve).claim.when == "together"


def test_one_pattern_that_fails_is_a_reproducer_and_no_cause():
    odd = patterns_in(MIRRORS)[3]
    report = checked(MIRRORS, off_by(lambda text: 5000 * patterns_in(text).count(odd)))
    assert report.cause is None
    assert fields_of(report, "pattern")[0]["pattern"] == 4


def test_a_wrong_weight_is_seen():
    report = checked(MIRRORS, scoring(lambda rows, n: score(rows, n) % 100 or score(rows, n) // 10))
    assert "scoring" in [fields["when"] for fields in fields_of(report, "when")]


def folding(fold):
    """An origami solver that folds by `fold(near, far, axis)`, with `far` already mirrored."""

    def solve(text):
        sheet, counts = read(text).model, []
        dots = {(x, y) for y, x in sheet.dots.tolist()}
        for crease in sheet.folds:
            is_up, twice = crease.axis == "y", 2 * crease.at
            near = {dot for dot in dots if dot[is_up] < crease.at}
            far = {(x, twice - y) if is_up else (twice - x, y) for x, y in dots - near}
            dots = fold(near, far, crease.axis)
            counts.append(len(dots))
        width, height = (max(values) + 1 for values in zip(*dots, strict=True))
        rows = ("".join(".#"[(x, y) in dots] for x in range(width)) for y in range(height))
        return f"Part 1: {counts[0]}\n" + "\n".join(rows)

    return solve


@pytest.mark.parametrize(
    ("when", "fold"),
    [
        ("x-folds", lambda near, far, axis: near if axis == "x" else near | far),
        ("y-folds", lambda near, far, axis: near if axis == "y" else near | far),
        ("merging", lambda near, far, _: near ^ far),
    ],
)
def test_the_kind_of_fold_or_dot_that_goes_wrong(when, fold):
    assert cause_by(origami, sample("origami-small"), folding(fold)).claim.when == when


def test_dots_that_stop_short_of_the_edge():
    def solve(text):
        sheet = read(text).model
        if (sheet.dots.max(axis=0) < sheet.extent.high).any():
            raise ValueError("shapes differ")
        return folding(lambda near, far, _: near | far)(text)

    text = generate("origami", 1, "short-of-edge", text="FOLD", folds=4).text
    assert cause_by(origami, text, solve).claim.when == "short-of-edge"


def test_a_sheet_that_is_always_miscounted_has_no_cause_in_its_input():
    def solve(text):
        return f"Part 1: {parts(text)[0] + 1}"

    assert cause_by(origami, sample("origami-small"), solve) is None


def is_flip(turn):
    return turn in tuple(Orientation)[4:]


def needing_a_flip(then):
    """A jigsaw solver that does this when its first tile shows the picture in a mirror."""

    def solve(text):
        model = read(text).model
        poses = board_of(model, upright(model)).poses.values()
        first = min(poses, key=lambda pose: pose.tile.index)
        one, two = parts(text)
        return then(one, two) if is_flip(first.turn) else (one, two)

    return solve


def test_a_picture_that_cannot_be_flipped():
    solve, model = (
        needing_a_flip(lambda one, two: (one, two + 15)),
        read(sample("jigsaw-small")).model,
    )
    text = jigsaw.FailingTurns("picture", ()).inputs(model)[Orientation.FLIP_LR]
    table = cause_by(jigsaw, text, solve).claim
    assert table.of == "picture"
    assert table.fails == tuple(Orientation)[4:]


def turning_inner_tiles(cannot, unreadable=()):
    """A solver of 3×3 boards that cannot give the middle tile some turns from the first's."""

    def solve(text):
        model = read(text).model
        poses = board_of(model, upright(model)).poses
        turn = poses[1, 1].turn.then(min(poses.values(), key=lambda it: it.tile.index).turn.inverse)
        if turn in cannot:
            raise KeyError("no fit")
        return AMBIGUOUS if turn in unreadable else parts(text)

    return solve


def test_the_turns_that_an_inner_tile_cannot_be_given():
    cannot = Orientation.TRANSPOSE, Orientation("anti-transpose")
    text = jigsaw.FailingTurns("tile", ()).inputs(read(sample("jigsaw-small")).model)[cannot[0]]
    table = cause_by(jigsaw, text, turning_inner_tiles(cannot)).claim
    assert table.of == "tile"
    assert table.fails == cannot


def test_a_table_with_an_unreadable_run_is_not_stated():
    solve = turning_inner_tiles([Orientation.TRANSPOSE], unreadable=[Orientation.FLIP_LR])
    model = read(sample("jigsaw-small")).model
    lab = lab_of(jigsaw.FailingTurns("tile", ()).inputs(model)[Orientation.TRANSPOSE], solve)
    tables = [
        fact for fact in jigsaw.observe(lab, lab.first) if isinstance(fact, jigsaw.FailingTurns)
    ]
    assert "tile" not in [table.of for table in tables]


def places_in(text):
    model = read(text).model
    return find_monsters(picture_of(board_of(model, upright(model))), model.monster).tolist()


def test_monsters_that_are_missed_near_one_edge():
    text = generate("jigsaw", 2, size=(8, 8)).text
    nearest = min(row for row, _ in places_in(text))

    def solve(text):
        one, two = parts(text)
        return one, two + 15 * sum(row <= nearest for row, _ in places_in(text))

    lab = lab_of(text, solve)
    claim = first_cause(lab, monsters.hypotheses(lab)).claim
    assert "top edge" in claim.finding.text
    assert claim.gap == nearest


def test_a_roughness_that_is_always_a_monster_too_high_is_put_down_to_no_place():
    text = generate("jigsaw", 2, size=(8, 8)).text
    lab = lab_of(text, lambda text: (parts(text)[0], parts(text)[1] + 15))
    assert first_cause(lab, monsters.hypotheses(lab)) is None
