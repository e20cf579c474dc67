"""Propose a view: choose, from what the run has confirmed, what belongs together at one entry.

When in doubt it draws less, since a missing layer is easy to add and a false one misleads.
"""

from typing import NamedTuple

from solvers.debugger.proposals.choose_layers import candidates, choose_base, choose_overlays
from solvers.debugger.proposals.choose_marks import (
    choose_crease,
    choose_marker,
    choose_mirror,
    with_mirror_line,
)
from solvers.debugger.proposals.evidence import Evidence
from solvers.debugger.proposals.lines import Mirror
from solvers.debugger.proposals.markers import Marker
from solvers.debugger.proposals.situation import Held, Situation
from solvers.debugger.views.spec import Term, ViewSpec

_MOST_MARKERS = 3  # up to which a list of moving positions is drawn as markers
_WRITES_TESTED = 3


class ViewProposal(NamedTuple):
    """A view whose names are all qualified by their functions, and what it was made from."""

    view: ViewSpec = ViewSpec()
    drawn: tuple[Held, ...] = ()
    marker: Marker | None = None
    mirror: Mirror | None = None


def propose(evidence: Evidence, entry: int) -> ViewProposal:
    """Return the view for an entry at which something that can be drawn has just changed."""
    now = Situation(evidence, entry)
    alive = list(now.alive())
    held, mirror = candidates(now, alive), choose_mirror(now)
    base = choose_base(now, held, mirror)
    if base is None:
        return ViewProposal()
    if base.reading.kind == "board":
        return ViewProposal(ViewSpec((base.term,)), (base,))

    base, mirror_line = with_mirror_line(now, base, mirror) if mirror else (base, None)
    drawn = (base, *choose_overlays(now, base, held, alive))
    terms = [term for it in drawn for term in _terms_of(now, it)]
    axes = now.coordinates.axes
    if marker := choose_marker(now, base):
        source = marker.source(axes)
        terms.append(Term(source, "" if source == marker.variables[0].source else "at"))
        terms += [Term(marker.heading, "heading")] if marker.heading else []
    if line := mirror_line or choose_crease(now, base):
        terms.append(line)
    if axes != "rc" and (marker or any(it.reading.kind == "places" for it in drawn)):
        terms.append(Term(repr(axes), "axes"))
    return ViewProposal(ViewSpec(tuple(terms)), drawn, marker, mirror if mirror_line else None)


def _terms_of(now: Situation, held: Held) -> list[Term]:
    """Return a layer's term; or for a few positions that move in place, one for each."""
    value, reading = held.value, held.reading
    is_moving = reading.kind == "places" and reading.is_state and held.template == "{0}"
    if is_moving and value.kind == "list" and 0 < value.size == reading.size <= _MOST_MARKERS:
        writes = now.history.writes_to(value.number)[:_WRITES_TESTED].tolist()
        if not any(now.history.log.site_of(it).kind == "write" for it in writes):
            return [Term(f"{held.source}[{n}]") for n in reversed(range(value.size))]
    return [held.term]
