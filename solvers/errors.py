"""The exception for bad input, which the command line reports without a traceback."""

from solvers.words import clipped, printable


class InputError(ValueError):
    """An input that cannot be read or solved. `str()` gives one line that is safe to print.

    `line` is the number of the line at fault, and `found` is the offending text.
    """

    def __init__(
        self, cause: str, line: int | None = None, found: str | None = None, file: str | None = None
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.found = found
        self.file = file

    def __str__(self) -> str:
        where = [self.file, self.line and f"line {self.line}"]
        found = "" if self.found is None else f'; found "{clipped(self.found)}"'
        return printable(": ".join(str(part) for part in [*where, self.cause] if part)) + found
