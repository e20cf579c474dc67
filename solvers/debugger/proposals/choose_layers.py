"""Choose a proposal's bottom layer, and the layers that lie on it."""

from math import prod

from solvers.debugger.proposals.lines import Mirror
from solvers.debugger.proposals.readings import Reading
from solvers.debugger.proposals.situation import Held, Situation
from solvers.debugger.views.shapes import Places, Tiles
from solvers.grids.grid import Grid

_SHAPES: dict[str, type] = {"map": Grid, "places": Places, "board": Tiles}
_SMALL = 25  # places, up to which some of the input may be only a template
_MOST_OVERLAYS = 3
_PLACES_TESTED = 500
_ON_THE_MAP = 0.9  # the share of a layer's places that must be
_ALIKE = 0.8  # the share of their places from which two layers are the same thing


def candidates(now: Situation, alive: list[Held]) -> list[Held]:
    """Return what is in play, and the map that it lies on if the running code never names that."""
    held = [it for it in alive if now.is_in_play(it)]
    readings = [it.reading for it in held]
    if not held or any(it.role or (it.kind == "map" and not it.is_overlay) for it in readings):
        return held
    if len(now.evidence.input.grids) == 1:
        return held + [it for it in alive if it.reading.role == "all"][-1:]
    sizes = [it.size for it in readings if it.is_overlay][:1]
    return held + [it for it in alive if it.reading.size in sizes and it not in held][-1:]


def choose_base(now: Situation, held: list[Held], mirror: Mirror | None) -> Held | None:
    """Return the bottom layer: what is compared, the board, the map, or else the main places."""
    drawable = [it for it in held if type(now.shape_of(it.source)) is _SHAPES[it.reading.kind]]
    if any(it.reading.kind == "map" for it in drawable):
        drawable = [it for it in drawable if it.reading.kind != "places" or it.reading.role]
    if compared := now.value_of(mirror.compared if mirror else None):
        for it in drawable:
            if it.value.identity == compared.identity and it.reading.role:
                return it

    boards = [it for it in drawable if it.reading.kind == "board"]
    flat = [it for it in drawable if it.reading.kind != "board"]
    maps = [it for it in flat if (it.reading.kind == "map" or it.reading.role) and now.is_map(it)]
    if (known := now.history.log.puzzle_input).tile_set:
        joined = [it for it in maps if known.is_joined(min(now.extent_of(it).shape))]
        if max([*boards, *joined], key=lambda it: it.changed, default=None) in boards:
            return max(boards, key=lambda it: (it.reading.size, -len(it.template), it.changed))
        maps = joined or maps
    return _main_map(now, maps) if maps else _main_places(flat)


def _main_map(now: Situation, maps: list[Held]) -> Held:
    def rank(held: Held) -> tuple[int, ...]:
        reading = held.reading
        area, is_new = prod(now.extent_of(held).shape), now.is_just_made(reading.variable)
        return not reading.is_overlay, is_new, reading.is_state, area, held.changed

    return max(maps, key=rank)


def _main_places(held: list[Held]) -> Held | None:
    """Return the largest kind of the input's own places, unless that is only a template."""
    readings = [it.reading for it in held]
    has_moving = any(it.is_state and not it.role for it in readings)
    if given := [it for it in readings if it.role and (it.size > _SMALL or not has_moving)]:
        role = max(given, key=lambda it: (not it.is_state, it.size)).role
        alike = [it for it in held if it.reading in given and it.reading.role == role]
        return max(alike, key=lambda it: (it.reading.is_state, it.changed))
    return max(
        held, key=lambda it: (it.reading.is_state, it.reading.size, it.changed), default=None
    )


def choose_overlays(now: Situation, base: Held, held: list[Held], alive: list[Held]) -> list[Held]:
    """Return what lies on the base, from the bottom up, less whatever repeats another layer."""

    def worth(it: Held) -> tuple[int, ...]:
        return not it.reading.has_values, not it.reading.is_state, -it.changed

    def depth(it: Held) -> tuple[int, ...]:
        is_path = it.value.is_sequence and it.reading.kind == "places"
        return not it.reading.role, is_path, -it.reading.size

    chosen: list[Held] = []
    valued = [it.reading for it in alive if it.reading.has_values and not it.reading.role]
    for it in sorted(held, key=worth):
        reading = it.reading
        if not _may_lie_on(now, reading, base):
            continue
        is_bare = not (reading.has_values or reading.role)
        rivals = [base.reading, *(other.reading for other in chosen), *(valued if is_bare else ())]
        if any(_repeats(reading, other) for other in rivals):
            continue
        if reading.kind == "map":
            made = now.history.first_step_of(it.value.number) if it.value.number else now.entry
            template = now.evidence.maps.overlay_template(it.template, it.value.at(made))
            it = it._replace(template=template)
        if _fits_on(now, it, base):
            chosen.append(it)
    return sorted(chosen[:_MOST_OVERLAYS], key=depth)


def _may_lie_on(now: Situation, reading: Reading, base: Held) -> bool:
    if reading.variable is base.reading.variable or reading.kind == "board":
        return False
    if reading.kind == "map" and not reading.is_overlay:
        return False
    if reading.role:
        return bool(reading.is_state or base.reading.role or now.is_map(base))
    return reading.is_state or now.is_being_built(reading.variable)


def _fits_on(now: Situation, held: Held, base: Held) -> bool:
    shape, extent = now.shape_of(held.source), now.extent_of(base)
    if type(shape) is Grid:
        return now.is_map(base) and shape.shape == extent.shape
    if type(shape) is not Places:
        return False
    if not len(shape.pairs) or not now.is_map(base):
        return True
    cells = now.coordinates.cells_of(shape.pairs[:: len(shape.pairs) // _PLACES_TESTED + 1])
    inside = ((cells - extent.low >= -1) & (cells - extent.high <= 1)).all(axis=1)
    return bool(inside.mean() >= _ON_THE_MAP)


def _repeats(one: Reading, other: Reading) -> bool:
    """Return whether two layers would show the same thing, perhaps at different times."""
    is_part_of_map = other.role == "all" and (one.role == "dots" or not one.is_state)
    if one.role and (one.role == other.role or is_part_of_map):
        return True
    shared = len(one.pairs & other.pairs)
    is_like = shared >= _ALIKE * max(len(one.pairs), len(other.pairs), 1)
    return is_like and not other.role and one.size >= _ALIKE * other.size
