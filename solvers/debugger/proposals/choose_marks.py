"""Choose a proposal's marker, and its mirror line or crease."""

from solvers.debugger.proposals.lines import Mirror
from solvers.debugger.proposals.maps import TRANSPOSED
from solvers.debugger.proposals.markers import Marker
from solvers.debugger.proposals.situation import Held, Situation
from solvers.debugger.proposals.variables import Variable
from solvers.debugger.views.shapes import Position
from solvers.debugger.views.spec import Term
from solvers.grids.arrays import Cell
from solvers.grids.grid import Grid


def choose_marker(now: Situation, base: Held) -> Marker | None:
    """Return the marker of a loop that is about to start, or of the innermost running one."""
    markers, sites = now.evidence.markers, now.history.log.sites
    coming = [
        loop
        for loop in markers
        if sites[loop].blocks[:-1] == tuple(now.site.blocks) and now.site.line < sites[loop].line
    ]
    for marker in filter(None, map(markers.get, [*coming[:1], *now.loops])):
        if all(_is_set_for(now, it, marker) for it in marker.variables):
            shape = now.shape_of(marker.source(now.coordinates.axes))
            if type(shape) is Position and _is_near(now, now.coordinates.cell_of(shape.pair), base):
                return marker
    return None


def _is_set_for(now: Situation, variable: Variable, marker: Marker) -> bool:
    """Return whether one of a marker's names has a value, and not from some other loop."""
    if variable.function not in now.frames or (bound := now.bound_at(variable)) < 0:
        return False
    log = now.history.log
    around = {*now.evidence.loops.around(marker.loop), *log.sites[marker.loop].blocks}
    blocks = log.site_of(bound).blocks
    return marker.loop in blocks or around.issuperset(blocks[1:])


def _is_near(now: Situation, cell: Cell, base: Held) -> bool:
    low, high = now.extent_of(base)
    is_near = all(a - 1 <= at <= b + 1 for a, at, b in zip(low, cell, high, strict=True))
    return is_near or not now.is_map(base)


def choose_mirror(now: Situation) -> Mirror | None:
    """Return the comparison whose mirror line is being tried."""
    tried = [it for it in now.evidence.mirrors if _is_being_tried(now, it)]
    # If one index serves both rows and columns, which of them it is now is not known.
    return tried[0] if len({(it.compared, it.axis) for it in tried}) == 1 else None


def _is_being_tried(now: Situation, mirror: Mirror) -> bool:
    log = now.history.log
    site = log.sites[mirror.site]
    frame = now.frames.get(site.function)
    if frame is None or frame.line < 0:
        return False
    if any(now.bound_at(it) < 0 or now.is_left_over(it) for it in mirror.variables):
        return False
    return set(log.site_of(now.bound_at(mirror.variables[0])).blocks) <= set(site.blocks)


def with_mirror_line(now: Situation, base: Held, mirror: Mirror) -> tuple[Held, Term | None]:
    """Return the base the way round that the input has it, and the term for the mirror line."""
    if not (base.reading.role or mirror.compared is base.reading.variable):
        return base, None
    shape = now.shape_of(base.source)
    if type(shape) is Grid and now.evidence.input.is_transposed(shape):
        base = base._replace(template=TRANSPOSED.format(base.template))
    is_transposed = base.template.count("'transpose'") == 1
    compared = now.value_of(mirror.compared)
    height, width = (it + 1 for it in now.extent_of(base).high)
    if compared and compared.identity == base.value.identity:
        is_upright = bool(mirror.axis) != is_transposed
    elif not compared or compared.kind == "atom":  # one of its rows
        is_upright = not is_transposed
    elif height != width and compared.size in (height, width):
        is_upright = (compared.size == width) != bool(mirror.axis)
    else:
        return base, None
    at = now.data_of(mirror.source)
    if type(at) is not int or not 0 < at < (width if is_upright else height):
        return base, None
    return base, Term(mirror.source, "mirror_col" if is_upright else "mirror_row")


def choose_crease(now: Situation, base: Held) -> Term | None:
    """Return the term for the crease that was last named, while the sheet still lies across it."""
    named = [
        it
        for it in now.evidence.creases
        if it.variable.function in now.frames and not now.is_left_over(it.variable)
    ]
    if not named or not base.reading.role:
        return None
    crease = max(named, key=lambda it: now.bound_at(it.variable))
    at, high = now.data_of(crease.source), now.extent_of(base).high
    for fold in now.history.log.puzzle_input.creases:
        if fold.at == at and at < high[fold.dimension] <= 2 * at + 1:
            return Term(crease.source, f"fold_{fold.axis}")
    return None
