"""Seeded properties of every reader. FUZZ=100 runs a hundred times as many cases."""

import os
import re
import subprocess
import sys
import warnings
from argparse import ArgumentTypeError
from contextlib import suppress
from random import Random

import pytest

from samples import program_command
from solvers import InputError, read
from solvers.debugger.check.puzzles.table import case_of
from solvers.debugger.running.probing import events_in, with_probe
from solvers.debugger.running.run import Exited, Output, Run
from solvers.debugger.trace.traced import program_of, text_of
from solvers.grids.text import plain
from solvers.reading import decode
from tests import plain as plain_solvers
from tests.check.running import judged, rightness
from tests.check.test_output import STYLES
from tests.mutation import mutated
from tests.solvers.test_reading import SAVED
from tests.support import PUZZLES, parts, recording_of, sample
from tui.cli.commands.check import _pattern
from tui.draw.palette import Palette
from tui.viewer.control.conditions import parse_condition
from tui.viewer.control.controls import Controls
from tui.viewer.recordings.programs import recording_of_traced
from tui.viewer.render.screen import draw_screen

FUZZ = int(os.environ.get("FUZZ", "1"))


def cases(count, seed):
    return (Random(f"{seed} {n}") for n in range(count * FUZZ))


@pytest.mark.parametrize("name", [*(f"{p}-traps" for p in PUZZLES), "origami", "origami-small"])
def test_harmless_changes_keep_the_answers(name):
    text = sample(name)
    forms = [
        SAVED[form]
        for form in ("trailing spaces", "indented", "spaced", "upper case", "extra blank lines")
    ]
    for random in cases(8, name):
        changed = text
        for form in random.sample(forms, 3):
            changed = form(changed)
        saved = changed.replace("\n", random.choice(["\n", "\r\n", "\r"]))
        assert parts(saved.encode(random.choice(["utf-8", "utf-8-sig", "utf-16"]))) == parts(text)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_any_mutation_gives_an_answer_or_one_printable_error(puzzle):
    outcomes = set()
    for random in cases(300, puzzle):
        text = mutated(sample(f"{puzzle}-small"), random)
        data = (
            text
            if random.random() < 0.5
            else text.encode(random.choice(["utf-8", "utf-16"]), "replace")
        )
        try:
            outcomes.add(type(parts(data[: -random.randint(1, 2)])[0]))
        except InputError as error:
            outcomes.add(str(error).isprintable() and len(str(error)) < 400)
    assert outcomes == {int, True}


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_damaged_first_line_is_never_taken_for_a_title(puzzle):
    first, rest = sample(f"{puzzle}-small").split("\n", 1)
    damaged = {
        first[:at] + char + first[at + cut :]
        for at in range(len(first) + 1)
        for char in ["", " ", "x", "O", "l", ";", "?", "0", "#", "é", "-", "abc"]
        for cut in (0, 1)
    }
    skipped = []
    for line in sorted(damaged):
        with suppress(InputError):
            skipped += [line] * bool(read(f"{line}\n{rest}").warnings)
    assert skipped == []


def test_a_mutated_monster_gives_an_answer_or_an_error():
    outcomes = set()
    for random in cases(150, "monster"):
        try:
            monster = mutated("\n".join(plain_solvers.MONSTER), random)
            outcomes.add(type(parts(sample("jigsaw-small"), monster=monster)[1]))
        except InputError as error:
            outcomes.add(str(error).isprintable())
    assert outcomes == {int, True}


def printed(puzzle):
    """What a correct program might print."""
    recording = recording_of(f"{puzzle}-small")
    done = recording.trace.steps[-1]
    if puzzle == "mirrors":
        scores = [plain_solvers.mirrors(block) for block in sample("mirrors-small").split("\n\n")]
        return [str(scores), "\n".join(f"{n}: {one} {two}" for n, (one, two) in enumerate(scores))]
    picture = recording.scene.inspector.text(done)
    listed = done.fields.get("layout") or done.state.dots[:, ::-1].tolist()
    return [
        picture,
        str([list(row) for row in picture.split()]),
        str(list(map(list, listed))),
        "\n".join(str(row)[1:-1] for row in listed),
    ]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_mutated_grid_gets_a_verdict_or_none(puzzle):
    case, verdicts = case_of(read(sample(f"{puzzle}-small"))), set()
    for random in cases(60, puzzle):
        with suppress(InputError):
            text = plain(decode(mutated(random.choice(printed(puzzle)), random)))
            report = case.judging.judge_grid(case, text, (1, 2))
            verdicts.add(report and report.is_wrong)
    assert {True, False} <= verdicts <= {True, False, None}


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_grid_saved_in_any_form_is_still_right(puzzle):
    case = case_of(read(sample(f"{puzzle}-small")))
    for form in SAVED.values():
        text = plain(decode(form(f"My output\n{printed(puzzle)[0]}\n")))
        assert not case.judging.judge_grid(case, text, (1, 2)).is_wrong


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_mutated_output_is_right_only_if_it_holds_the_answer(puzzle):
    case, verdicts = case_of(read(sample(f"{puzzle}-small"))), set()
    for random in cases(60, puzzle):
        text = (
            random.choice(STYLES).format(a=case.expected[1], b=77, A=1, B=2)
            + "\n"
            + printed(puzzle)[0]
        )
        stdout, stderr = (mutated(text, random) for _ in range(2))
        result = judged(case, stdout, stderr, random.choice([0, 1]))
        digits = re.sub("[,_']", "", plain(f"{stdout}\n{stderr}"))
        for part, right in rightness(result).items():
            if right and isinstance(case.expected[part], int):
                assert str(case.expected[part]) in digits
            verdicts.add(right)
    assert verdicts == {True, False}


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_damage_above_the_answer_lines_leaves_the_verdict_alone(puzzle):
    case = case_of(read(sample(f"{puzzle}-small")))
    for random in cases(60, puzzle):
        error, chatter = random.choice([0, 1]), mutated(printed(puzzle)[0], random)
        text = f"{chatter}\nPart 1: {case.expected[1] + error}\nPart 2: {case.expected[2]}\n"
        result = judged(case, text)
        assert rightness(result) == {1: not error, 2: True}


def test_a_mutated_condition_matches_or_is_refused():
    trace, outcomes = recording_of("jigsaw-small").trace, set()
    for random in cases(400, "condition"):
        try:
            text = mutated('kind=place tile>=2000 matching!=L fits=true "must become"', random)
            outcomes.add(type(tuple(parse_condition(text, trace).among(range(len(trace.steps))))))
        except InputError as error:
            outcomes.add(str(error).isprintable())
    assert outcomes == {tuple, True}


@pytest.mark.parametrize("chatter", ["#", " ", "12 ", "#.\n\n", "1,2\n", "[1] x "])
def test_a_right_answer_is_found_in_the_middle_of_a_flood(chatter):
    case, flood = case_of(read(sample("origami-small"))), chatter * (100_000 // len(chatter))
    text = f"{flood}\nPart 1: {case.expected[1]}\nPart 2: FOLD\n{flood}"
    assert judged(case, text).is_right
    assert not judged(case, flood).is_right


PRINTED = (
    "Tile 1:\n#.#\n..#\n\nstep 2\n# . O\n. . #\n\n[[1 2]\n [3 4]]\n[['#', '.'], ['.', '#']]\n",
    '{"grid": ["#.", ".."], "text": "a"}\n{"points": [[0, 1], [-2, 3]]}\n'
    '{"grid": [[1, 2], [3, 4]]}',
)


@pytest.mark.parametrize("text", PRINTED, ids=["drawn", "json"])
def test_mutated_frames_are_refused_or_else_step_and_draw(text):
    opened = 0
    for random in cases(60, text):
        with suppress(InputError):
            traced = text_of(mutated(text, random).encode("utf-8", "replace"), "frames")
            controls = Controls(recording_of_traced(traced), Palette(), float)
            for index in controls.player.trace.moves:
                controls.player.seek(index)
                controls.viewport.move_cursor(0, 0)
                assert f"Step {index + 1}/" in draw_screen(controls.view(), 80, 24).text()
            opened += 1
    assert opened


def test_a_recording_cut_short_anywhere_is_still_a_trace(tmp_path):
    command = [sys.executable, *program_command("sample-origami", [])]
    environment = with_probe(os.environ, tmp_path, {})
    ended = subprocess.run(command, env=environment, input=b"", capture_output=True, check=True)
    data, lengths = (tmp_path / "events").read_bytes(), set()
    for random in cases(20, "events"):
        (tmp_path / "events").write_bytes(data[: random.randrange(2000, len(data))])
        run = Run(Exited(), Output(ended.stdout), Output(), events=events_in(tmp_path))
        trace = program_of(run, command).trace
        assert [step.kind for step in trace.steps][-1] == "done"
        lengths.add(len(trace.steps))
    assert len(lengths) > 1


def test_any_pattern_for_an_answer_is_refused_or_read():
    case, found = case_of(read(sample("mirrors-small"))), 0
    for random in cases(300, "read1"):
        with suppress(ArgumentTypeError), warnings.catch_warnings(action="ignore"):
            pattern = _pattern(mutated(r"(?:total|sum)(?: is)?: (-?\d+|\w*)(x)?$", random))
            output = mutated("sum: 12\ntotal is: 9" + "9" * random.choice([0, 5000]), random)
            found += bool(judged(case, output, patterns={1: pattern}).values)
    assert found
