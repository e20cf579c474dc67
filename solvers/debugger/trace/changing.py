"""The entries at which a view's picture changes, by site."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from solvers.debugger.history.conditions.expressions import names_in
from solvers.debugger.history.history import Entries, History, merged, spread
from solvers.debugger.history.writes import WriteKind, write_at
from solvers.debugger.proposals.readings import Reading
from solvers.debugger.proposals.variables import Variable
from solvers.debugger.trace.pictures import ProgramPictures
from solvers.debugger.views.spec import ViewSpec

_SAMPLES = 4  # runs of a line, to see whether what it changes is drawn
_RECENT = 4  # values, to which a new name is only an alias


class SiteChanges(NamedTuple):
    """The entries of one site that change the picture. `what` they change is one of these.

    whole   a layer is replaced
    part    one cell or member, or a line
    marker  the marker
    board   the board
    carried something that the loop around it carries on
    """

    entries: Entries
    what: str


Changes = dict[int, SiteChanges]


def checkpoints_of(history: History) -> Entries:
    """Return the entries at which objects were read again, after writes to them were left out."""
    log = history.log
    is_after_copy = np.append(False, log.site[:-1] < 0)[: history.length]
    entries = np.flatnonzero(history.entries_where(["exit", "checkpoint"]) & is_after_copy)
    return entries[entries >= min(log.closed.values(), default=history.length)]


def proposed_changes(pictures: ProgramPictures) -> Changes:
    evidence = pictures.evidence
    history, changes = evidence.history, Changes()
    for reading in evidence.readings:
        for site, entries, what in _changes_to(history, reading.variable):
            if reading.kind == "map" and _appends_rows(history, site, reading):
                entries = entries[np.diff(history.log.target[entries], append=-1) != 0]
            if site not in changes and _is_drawn(pictures, reading, entries):
                changes[site] = SiteChanges(entries, "board" if reading.kind == "board" else what)
    _drop_aliases(history, changes, [it.variable for it in evidence.readings])
    for mirror in evidence.mirrors:
        for site in (site for variable in mirror.variables for site in variable.bindings):
            entries = history.entries_of(site)
            if any(pictures.proposal_at(entry).mirror for entry in spread(entries, _SAMPLES)):
                changes[site] = SiteChanges(entries, "part")
    for marker in evidence.markers.values():
        for site in marker.sites:
            entries = history.entries_of(site)
            is_inside = marker.loop in evidence.loops.around(site)
            is_inside = is_inside and (site not in changes or changes[site].what == "whole")
            if is_inside and any(
                pictures.proposal_at(it).marker for it in spread(entries, _SAMPLES)
            ):
                changes[site] = SiteChanges(entries, "marker")
    return changes


def stated_changes(pictures: ProgramPictures, view: ViewSpec) -> Changes:
    """Return the changes to whatever the user's view names."""
    evidence, changes = pictures.evidence, Changes()
    names = {name for term in view.terms for name in names_in(evidence.scope.tree_of(term.source))}
    held = [it for it in evidence.variables if {it.root, f"{it.root}@{it.function}"} & names]
    large = [it for it in held if it in evidence.every_reading]
    for variable in held:
        for site, entries, what in _changes_to(evidence.history, variable):
            loops = evidence.loops.around(site)[:1]
            if any(evidence.loops.carries(it, variable.function, variable.root) for it in loops):
                changes[site] = SiteChanges(entries, "carried")
            else:
                changes.setdefault(
                    site, SiteChanges(entries, what if variable in large else "marker")
                )
    _drop_aliases(evidence.history, changes, large)
    return changes


def _appends_rows(history: History, site: int, reading: Reading) -> bool:
    """Return whether a site builds grids row by row. Each is then one change, when it is whole."""
    if site not in reading.variable.writes or site in history.log.closed:
        return False
    return write_at(history, history.entries_of(site).item(0)).kind is WriteKind.APPEND


def _is_drawn(pictures: ProgramPictures, reading: Reading, entries: Entries) -> bool:
    for entry in spread(entries, _SAMPLES * (1 + (reading.kind == "board"))):
        value = pictures.evidence.variables.value_of(reading.variable, entry)
        drawn = pictures.proposal_at(entry).drawn
        is_drawn = value and any(it.value.identity == value.identity for it in drawn)
        if is_drawn and (reading.kind != "board" or pictures.seated_by(entry)[1]):
            return True
    return False


def _changes_to(history: History, variable: Variable) -> Iterator[tuple[int, Entries, str]]:
    for site in variable.bindings:
        yield site, history.entries_of(site), "whole"
    for site in variable.stores | variable.writes:
        entries = history.entries_of(site)
        if site in history.log.closed:
            later = checkpoints_of(history)
            copies = history.writes_to(history.log.target.item(entries.item(-1)))
            copies = copies[(copies > entries[-1]) & (history.log.site[copies] < 0)]
            steps = [history.next_step(copy) for copy in copies.tolist()]
            entries = np.append(entries, np.intersect1d(later, steps))
        yield site, entries.astype(np.intp), "whole" if site in variable.stores else "part"


def _drop_aliases(history: History, changes: Changes, variables: Iterable[Variable]) -> None:
    """Leave out the entries that only give another name to a value that has just been drawn."""
    sites, places = history.log.sites, dict[int, set[int]]()
    for variable in variables:
        for site in variable.bindings & changes.keys():
            places.setdefault(site, set()).add(list(sites[site].names).index(variable.root))
    recent, last, found = deque[Any](maxlen=_RECENT), dict[tuple[int, int], Any](), []
    entries = merged(map(history.entries_of, places))
    for entry, site in zip(entries.tolist(), history.log.site[entries].tolist(), strict=True):
        for place in places[site]:
            identity = history.identity_given(entry, place)
            if identity != last.get((site, place)) and identity not in recent:
                recent.append(identity)
                found.append(entry)
            last[site, place] = identity
    for site in places:
        entries = changes[site].entries
        changes[site] = changes[site]._replace(entries=entries[np.isin(entries, found)])
