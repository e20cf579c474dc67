"""The hypothesis that a program fails on how its input is saved: its BOM, line ends or layout."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from solvers.debugger.check.judgement import Finding
from solvers.debugger.check.lab import BOM, Experiment, Lab
from solvers.debugger.check.proof import Hypothesis, Prediction
from solvers.debugger.check.result import Result
from solvers.reading import decode, encoding_of

_ENDINGS = {"": "no final newline", "\n": "one final newline", "\n\n": "a blank line at the end"}


class Cured(NamedTuple):
    """A change to the input that is harmless to a right program, and that makes this one pass."""

    change: str
    words: str

    @property
    def finding(self) -> Finding:
        return Finding("cure", f"It passes with {self.words}.", {"change": self.change})


class Saving(Cured):
    """A cure that changes only how the file is saved."""

    @property
    def finding(self) -> Finding:
        cure = super().finding
        return cure._replace(text=f"It trips on how the file is saved. {cure.text}")


def _savings(lab: Lab) -> Iterator[tuple[Saving, Callable[[str], bytes]]]:
    encoding = encoding_of(lab.original)

    def unmarked(text: str) -> bytes:
        return lab.saved(text).decode(encoding).removeprefix(BOM).encode()

    if lab.original.decode(encoding).startswith(BOM):
        words = "no byte order mark" if encoding == "utf_8" else "the file saved as plain UTF-8"
        yield Saving("bom", words), unmarked
    for ending, words in _ENDINGS.items():
        yield Saving("ending", words), partial(lab.saved, ending=ending)
    yield Saving("ending", "LF line ends"), partial(lab.saved, newline="\n")


def hypotheses(lab: Lab, study: Result) -> Iterator[Hypothesis]:
    """Try each on the small input. It must then hold for the user's own, or a fresh
    one.
    """
    other = lab.fresh(study, 0) if study is lab.first else decode(lab.original).rstrip()
    for claim, save in _savings(lab):
        if (cure := save(decode(study.data).rstrip())) != study.data:
            further = [
                Prediction([Experiment(lab.saved(other))], lab.fails),
                Prediction([Experiment(save(other))], lab.is_right),
            ]
            yield Hypothesis(claim, Experiment(study.data), Experiment(cure), further)
    if study is lab.first:
        tidy = lab.saved(lab.case.edits.write(lab.case.model))
        if tidy.split() != lab.original.split() or abs(len(tidy) - len(lab.original)) > 4:
            claim, again = (
                Saving("format", "the site's own plain format"),
                Experiment(lab.saved(other)),
            )
            yield Hypothesis(
                claim, Experiment(study.data), Experiment(tidy), [Prediction([again], lab.is_right)]
            )
