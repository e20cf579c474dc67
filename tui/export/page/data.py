"""The steps of a page as plain data, which data.js unpacks."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, NamedTuple

from solvers.steps.step import CHAPTER, DETAIL, MOVE, title_of
from solvers.words import clipped, printable
from tui.export.page.keyframes import Keyframe, KeyframeStore, sight_of
from tui.export.page.store import FirstUses, Numbering
from tui.viewer.control.pacing import pace, seconds_of
from tui.viewer.recordings.recording import MOST_WARNINGS, Recording, contains
from tui.viewer.recordings.sides import RecordingSide, SourceLine, sides_of
from tui.viewer.render.source import highlighted

if TYPE_CHECKING:
    from tui.export.page.panel_store import PanelStore

SIZE, _VERSUS_SIZE = (56, 52), (44, 48)  # of a picture, in columns that a phone can just read
_PLAY_SECONDS = 60


class PageData(NamedTuple):
    """The tables for JSON, and the arrays' bytes."""

    tables: dict[str, Any]
    blob: bytes


def data_of(recording: Recording, kept: Sequence[int], progress: Callable[[int], None]) -> PageData:
    """Return the data for the steps at the `kept` indices."""
    trace, versus, sides = recording.trace, recording.versus, sides_of(recording)
    tables = _Tables(recording, kept)
    all_moves = trace.at_level(MOVE)
    moves = {kept[0], kept[-1], *(n for n in kept if contains(all_moves, n))}
    played = sorted(moves)
    times = pace([trace.steps[it] for it in played], recording.scene.seconds, _PLAY_SECONDS)
    milliseconds = {index: round(1000 * it) for index, it in zip(played, times, strict=True)}
    named: dict[str, int] = {}
    steps: list[dict[str, Any]] = []
    last_move = last = kept[0]
    for done, index in enumerate(kept):
        step, is_move = trace.steps[index], index in moves
        each_side = [tables.add_words(side, index) for side in sides]
        for side, shown in zip(sides, each_side, strict=True):
            shown |= tables.add_pictures(side, index, last_move if is_move else last)
        for noun, kind in recording.scene.things.items():
            if step.kind == kind and step.fields.get(noun) is not None:
                named[f"{noun} {step.fields[noun]}"] = trace.numbers[index]
        row: dict[str, Any] = {"number": trace.numbers[index], "kind": step.kind}
        row["sides"] = each_side
        row["level"] = MOVE if is_move else DETAIL
        if is_move:
            row["ms"] = milliseconds[index]
        if step.level == CHAPTER:
            row["chapter"] = printable(title_of(step))
        if versus and versus.differs_at(index):
            row["differs"] = True
            if versus.old_run:
                each_side[1]["note"] = printable(versus.old_run.sentence_at(index))
            else:
                each_side[0].setdefault("note", printable(_how_they_differ(sides[0], index)))
        if warnings := recording.warnings_at(index):
            row["warnings"] = [printable(warning) for warning in warnings[:MOST_WARNINGS]]
        steps.append(row)
        last = index
        if is_move:
            last_move = index
        progress(done)
    numbers, pictures = FirstUses(), FirstUses()
    for row in steps:
        row["number"] = numbers.shortened(row["number"])
        for shown in row["sides"]:
            shown["still"] = pictures.shortened(shown["still"][0]), shown["still"][1]
    contents = tables.as_json() | {
        "steps": steps,
        "named": named,
        "nouns": [*recording.scene.things],
        "sides": [{"title": _title(side), "ink": side.ink} for side in sides],
        "total": trace.numbers[-1],
        "opening": trace.numbers[recording.opening],
        "answers": _answers(recording),
    }
    return PageData(contents, bytes(tables.keyframes.store.arrays.blob))


def _how_they_differ(side: RecordingSide, index: int) -> str:
    """Return the first field that differs, for a step whose two pictures do not."""
    own, main = side.step_at(index).fields, side.recording.trace.steps[index].fields
    if not side.matches_at(index):
        return "Only the other side has this step."
    for name, value in main.items():
        if own.get(name, value) != value and name not in ("file", "line", "title"):
            wrong, right = (clipped(str(it), 40) for it in (own[name], value))
            return f"`{name}` is {wrong} here, and should be {right}."
    return "The two sides differ here: compare their sentences."


def _title(side: RecordingSide) -> str:
    return printable(f"Faulty: {side.name}" if side.is_faulty else side.name)


def _answers(recording: Recording) -> list[tuple[int, str, str | None]]:
    """Return for each part: its step's number, its answer, and any different faulty answer."""
    trace, other_trace, answers = recording.trace, sides_of(recording)[0].trace, []
    for part, (index, value) in enumerate(recording.answers, 1):
        wrong = other_trace.steps[-1].fields.get(f"part{part}") if recording.versus else value
        right, other = (printable(str("none" if each is None else each)) for each in (value, wrong))
        answers.append((trace.numbers[index], right, None if wrong == value else other))
    return answers


class _Tables:
    """The tables of pictures, sources and panels, which the steps refer to by number."""

    def __init__(self, recording: Recording, kept: Sequence[int]) -> None:
        self.recording, self.files = recording, Numbering()
        self.keyframes = KeyframeStore(recording.scene, _VERSUS_SIZE if recording.versus else SIZE)
        self.kinds: Counter[tuple[str, int]] = Counter()
        self.seconds: dict[str, float] = {}
        for step in (recording.trace.steps[index] for index in kept):
            self.kinds[step.kind, step.level] += 1
            self.seconds[step.kind] = seconds_of(step, recording.scene.seconds)
        self._stills: dict[tuple[RecordingSide, int], Keyframe] = {}
        self.panels: PanelStore | None = None
        if recording.arrangement is not None:
            from tui.export.page import panel_store  # on demand: a solve needs no debugger

            self.panels = panel_store.PanelStore(self.keyframes.store.arrays)

    def add_words(self, side: RecordingSide, index: int) -> dict[str, Any]:
        """Return a side's sentence, source line and panels at a step."""
        shown: dict[str, Any] = {"text": printable(side.sentence_at(index))}
        source, rule = side.source_at(index), self.recording.versus and self.recording.versus.rule
        if rule and side.is_faulty:
            source = SourceLine(rule, self.recording.sources[rule.file])
        if source:
            shown["at"] = self.files[source.origin.file, source.file_text], source.origin.line
        if self.panels:
            shown["panels"] = self.panels.add(side.step_at(index).state, side.file_name)
        return shown

    def add_pictures(self, side: RecordingSide, index: int, earlier: int) -> dict[str, Any]:
        """Return a side's picture at a step, and its animation from the `earlier` step."""
        keyframes = self.keyframes
        step, main = side.step_at(index), self.recording.trace.steps[index]
        uses_main_camera = side.is_other and side.shares_camera_at(index)
        camera = keyframes.camera_on(main if uses_main_camera else step)
        marks = side.marks_at(index, sight_of(camera))
        still = self._stills[side, index] = keyframes.add_still(step, camera, marks.layers)
        shown: dict[str, Any] = {"still": still, "legend": keyframes.add_legend(step)}
        if marks.summary:
            shown["note"] = marks.summary
        has_moved = side.index_at(index) != side.index_at(earlier)
        if has_moved and still != self._stills.get((side, earlier)):
            before, count = side.step_at(earlier), self.kinds[main.kind, main.level]
            if animation := keyframes.add_animation(step, before, camera, count):
                shown["keyframes"] = animation
        return shown

    def as_json(self) -> dict[str, Any]:
        keyframes, store = self.keyframes, self.keyframes.store
        tables: dict[str, Any] = {
            "size": keyframes.size,
            "seconds": self.seconds,
            **store.as_json(),
            "cameras": [*keyframes.cameras],
            "legends": [*keyframes.legends],
            "sources": [
                (printable(PurePath(name).name), highlighted(text)) for name, text in self.files
            ],
        }
        if self.panels:
            tables |= {"rows": [*self.panels.rows], "panels": [*self.panels.panels]}
        return tables
