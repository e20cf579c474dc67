"""How an input is saved: its encoding, byte order mark, line ends and ending."""

import re
from typing import NamedTuple

from solvers.debugger.check.judgement import Finding
from solvers.debugger.check.traits import Feature, Features
from solvers.reading import decode, encoding_of

_BOM = "\ufeff"
_ENDINGS = {"": "no final newline", "\n": "one final newline", "\n\n": "a blank line at the end"}
_LINE_ENDS = {"\n": "LF", "\r\n": "CRLF", "\r": "CR"}

MARK = Feature("bom", "the file has {} byte order mark")
LINE_ENDS = Feature("crlf", "the file has {} line ends")
ENDING = Feature("ending", "the file has {}")


class Saving(NamedTuple):
    """One way to save a text."""

    encoding: str
    mark: str
    newline: str
    ending: str

    @classmethod
    def of(cls, data: bytes) -> "Saving":
        encoding, lines = encoding_of(data), decode(data)
        text = data.decode(encoding)
        newline = next(iter(re.findall(r"\r\n|\r|\n", text[:100_000])), "\n")
        ending = "\n" if lines.rstrip().endswith("```") else lines[len(lines.rstrip()) :]
        return cls(encoding, _BOM * text.startswith(_BOM), newline, ending)

    def saved(self, text: str) -> bytes:
        body = (text.rstrip("\n") + self.ending).replace("\n", self.newline)
        return (self.mark + body).encode(self.encoding)

    def others(self) -> list["Saving"]:
        """Return the usual ways that differ from this one in one thing."""
        changed = [self._replace(encoding="utf_8", mark=""), self._replace(newline="\n")]
        changed += [self._replace(ending=ending) for ending in _ENDINGS]
        return [it for it in changed if it != self]

    def as_cure(self, failing: "Saving") -> Finding:
        """Return the finding that a program passes when a file is saved this way instead."""
        if self.ending != failing.ending:
            change, words = "ending", _ENDINGS[self.ending]
        elif self.newline != failing.newline:
            change, words = "ending", "LF line ends"
        else:
            change, words = "bom", "plain UTF-8, and no byte order mark"
        return Finding("cure", f"It passes with {words}.", {"change": change})

    @property
    def features(self) -> Features:
        return {
            MARK: "a" if self.mark else "no",
            LINE_ENDS: _LINE_ENDS[self.newline],
            ENDING: _ENDINGS.get(self.ending, "extra space at the end"),
        }
