import re
from collections import Counter
from random import Random

import pytest

from solvers import InputError, Orientation, limits, read
from solvers.jigsaw.generate import write
from solvers.puzzles import solver_of
from tests import plain
from tests.support import generate, parts, sample, steps_of


def tiles_of(text):
    jigsaw = read(text).model
    return list(zip(jigsaw.ids, jigsaw.pixels.copy(), strict=True))


def failure(text):
    with pytest.raises(InputError) as error:
        parts(text)
    return str(error.value)


@pytest.mark.parametrize("size", [(1, 1), (1, 2), (1, 7), (2, 2), (2, 9), (5, 3), (4, 4), (4, 9)])
@pytest.mark.parametrize("seed", range(4))
def test_any_rectangle(size, seed):
    made = generate("jigsaw", seed, size=size)
    assert parts(made.text) == (made.part1, made.part2) == plain.jigsaw(made.text, size)
    assert not steps_of(made.text, "undo")


@pytest.mark.parametrize(
    "case", ["palindromic-edges", "ambiguous-edges", "overlapping-monsters", "turned-monsters"]
)
@pytest.mark.parametrize("seed", range(4))
def test_awkward_boards(case, seed):
    made = generate("jigsaw", seed, case, size=(6, 6))
    assert parts(made.text) == (made.part1, made.part2) == plain.jigsaw(made.text)


@pytest.mark.parametrize("side", [3, 4, 5, 70])
@pytest.mark.parametrize("seed", range(5))
def test_the_placements_make_a_true_board_at_any_tile_size(side, seed):
    text = generate("jigsaw", seed, "ambiguous-edges", size=(3, 3), side=side).text
    tiles, board = dict(tiles_of(text)), {}
    for step in read(text).steps():
        slot = step.fields.get("row"), step.fields.get("col")
        if step.kind == "place":
            board[slot] = Orientation(step.fields["orientation"]).apply(tiles[step.fields["tile"]])
        elif step.kind == "undo":
            del board[slot]
    assert len(board) == 9
    for (row, col), tile in board.items():
        assert not col or (tile[:, 0] == board[row, col - 1][:, -1]).all()
        assert not row or (tile[0] == board[row - 1, col][-1]).all()


def test_generated_boards_keep_the_promises_of_real_ones():
    text = generate("jigsaw", 5).text
    edges = [tuple(edge) for _, t in tiles_of(text) for edge in (t[0], t[-1], t[:, 0], t[:, -1])]
    assert not any(edge == edge[::-1] for edge in edges)
    assert Counter(Counter(min(e, e[::-1]) for e in edges).values()) == {1: 48, 2: 264}
    monsters = [step.fields for step in steps_of(text, "monster")]
    assert 15 <= len(monsters) <= 43
    assert len({monster["orientation"] for monster in monsters}) == 1
    assert all(0 < m["row"] < 93 and 0 < m["col"] < 76 for m in monsters)


def test_each_undo_is_a_step():
    text = sample("jigsaw-ambiguous")
    assert len(steps_of(text, "place")) - 25 == len(steps_of(text, "undo")) > 0


def test_no_monster_counts_every_cell_with_a_warning():
    made = generate("jigsaw", 1, "no-monster", size=(4, 4))
    answers = read(made.text).answers()
    assert answers.part2 == sum(tile[1:-1, 1:-1].sum() for _, tile in tiles_of(made.text))
    assert "no monster" in answers.warnings[0]


def test_a_symmetric_monster_is_found_once():
    text = sample("jigsaw-small")
    answers = read(text, monster="#").answers()
    assert answers.part2 == 0
    assert answers.extras["monsters"] == sum(t[1:-1, 1:-1].sum() for _, t in tiles_of(text))


def test_a_monster_keeps_its_leading_spaces():
    text, drawn = sample("jigsaw-small"), "\n".join(plain.MONSTER).replace(".", " ")
    assert parts(text, monster=f"```\n{drawn}\n```\n".encode("utf-16")) == parts(text)


def test_a_trimmed_or_double_spaced_monster_is_not_read_in_silence():
    text, drawn = sample("jigsaw-small"), "\n".join(plain.MONSTER).replace(".", " ")
    assert "leading spaces" in read(text, monster=drawn.strip()).warnings[0]
    with pytest.raises(InputError, match="blank line inside"):
        read(text, monster=drawn.replace("\n", "\n\n"))


@pytest.mark.parametrize("size", [(12, 12), (3, 3), (4, 7), (2, 5)])
@pytest.mark.parametrize("seed", range(8))
def test_a_mistyped_pixel_names_both_tiles_and_the_pixel(size, seed):
    random, text = Random(seed), generate("jigsaw", seed, size=size).text
    tiles, edges = tiles_of(text), solver_of(read(text)).end.state.edges
    tile, side = random.choice(
        [(t.index, "TRBL".index(p.edge)) for t in edges.tiles for p in edges.pairings(t, 1)]
    )
    offset = random.choice([0, 9, random.randrange(10)])
    row, col = ((0, offset), (offset, 9), (9, offset), (offset, 0))[side]
    tiles[tile][1][row, col] ^= True
    message = failure(write(tiles))
    assert re.search(rf'{tiles[tile][0]} has "." at row {row}, column {col}\b', message)
    assert sum(f"{name} has" in message for name, _ in tiles) == 2


@pytest.mark.parametrize("missing", range(16))
def test_a_missing_tile_names_its_slot_and_neighbours(missing):
    text = generate("jigsaw", 2, size=(4, 4)).text
    tiles, edges = tiles_of(text), solver_of(read(text)).end.state.edges
    broken = write(tiles[:missing] + tiles[missing + 1 :])
    message = failure(broken)
    assert "missing" in message
    assert all(str(each.other) in message for each in edges.pairings(edges.tiles[missing]))
    *_, stuck, done = read(broken).steps()
    assert (stuck.kind, done.fields["part1"], done.fields["part2"]) == ("stuck", None, None)


def test_a_stray_tile_is_named():
    tiles = tiles_of(sample("jigsaw-small"))
    assert "77" in failure(write([*tiles, (77, tiles_of(sample("jigsaw"))[0][1])]))


def test_the_search_stops_at_its_budget(monkeypatch):
    monkeypatch.setattr(limits, "SEARCH_TRIES", 20)
    assert "limit of 20 tries" in failure(sample("jigsaw-ambiguous"))
