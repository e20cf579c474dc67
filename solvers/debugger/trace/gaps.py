"""Say where a recording leaves something out, and how to get it back."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath

from solvers.debugger.history.log import Log
from solvers.debugger.probe.sites import Site
from solvers.debugger.trace.say import quoted

_NOTES = {
    "threads": "The program starts threads: their steps are mixed in, in an order that may vary.",
    "children": "The program starts another process, which is not recorded: trace that one alone.",
    "interpreters": "The program calls another interpreter, whose work is not recorded.",
    "deep": "The stack is too deep to show whole: the calls in its middle are left out.",
    "passes": "From here, ever more passes over a `# flipstep:` comment are left out, evenly.",
    "compiled": "From here, a function that numba compiles is not recorded.",
}


def gaps_of(log: Log, unnamed: Mapping[int, int]) -> list[tuple[int, str]]:
    """Return each with its entry. `unnamed` has the sites whose grids are no longer compared."""
    firsts: dict[str, int] = {}
    for entry, text in sorted(_gaps(log, unnamed)):
        firsts.setdefault(text, min(entry, len(log.site) - 1))
    return [(entry, text) for text, entry in firsts.items()]


def _gaps(log: Log, unnamed: Mapping[int, int]) -> Iterator[tuple[int, str]]:
    for path, reason in log.faults.items():
        name = PurePath(path).name
        yield -1, f"flipstep could not look inside {name}, which runs unrecorded: {reason}"
    for word, entry in log.notes.items():
        yield entry, _NOTES[word]
    for number, entry in log.closed.items():
        yield entry - 1, _left_out(log.sites[number])
    for number, entry in unnamed.items():
        site = log.sites[number]
        text = f"From here, {quoted(site.function)} has too many grids to name each change."
        yield entry, f"{text} {_more(site)}"


def _left_out(site: Site) -> str:
    if site.kind in ("print", "output"):
        return f"From here, what line {site.line} prints is shown later, all at once."
    if site.kind == "write":
        return (
            f"From here, the writes to {quoted(site.label)} on line {site.line} are left out, as "
            f"the journal is full. It is read again at checkpoints. {_more(site)}"
        )
    if site.kind == "shared":
        return f"From here, {quoted(site.names[0])} is not recorded, as the journal is full."
    what = quoted(site.function) if site.kind == "entry" else f"the loop on line {site.line}"
    return (
        f"From here, the variables of {what} are left out, as it has run so often. "
        f"Its writes are still steps. {_more(site)}"
    )


def _more(site: Site) -> str:
    focus = "'<module>'" if site.function == "<module>" else site.function
    return f"`--focus {focus}` records more."
