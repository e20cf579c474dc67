import re

import pytest

from solvers import InputError, read
from solvers.reading import decode, encoding_of
from tests.support import PUZZLES, parts, sample

SAVED = {
    "no final newline": lambda text: text.rstrip(),
    "trailing blank lines": lambda text: text + "\n\n\n",
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "doubled cr": lambda text: text.replace("\n", "\r\r\n"),
    "lone cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a bom": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "indented": lambda text: "    " + text.replace("\n", "\n    "),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0").replace("\n", "\xa0\n"),
    "windows-1252": lambda text: text.replace("\n", "\xa0\n").encode("cp1252"),
    "extra blank lines": lambda text: "\n\n" + text.replace("\n\n", "\n \n\t\n\n"),
    "no blank line": lambda text: re.sub(r"\n\n(?=Tile|fold)", "\n", text),
    "upper case": str.upper,
    "lower case": str.lower,
    "spaced": lambda text: re.sub("([,=:])", r" \1 ", text),
    "fenced": lambda text: f"```text\n{text}```\n",
}
TITLES = ["My input", "Day 13:", "--- Day 20: Jurassic Jigsaw ---", "# Day 13", "x,y", "input.txt"]


@pytest.mark.parametrize("puzzle", PUZZLES)
@pytest.mark.parametrize("form", SAVED)
def test_saved_forms_give_the_clean_result(puzzle, form):
    text = sample(f"{puzzle}-small")
    assert read(SAVED[form](text)).answers() == read(text).answers()


@pytest.mark.parametrize("puzzle", PUZZLES)
@pytest.mark.parametrize("title", TITLES)
@pytest.mark.parametrize("frame", ["{}\n{}", "{}\n\n```\n{}```", "```\n{}\n{}```"])
def test_a_title_is_skipped_with_a_warning(puzzle, title, frame):
    text = sample(f"{puzzle}-small")
    answers = read(frame.format(title, text)).answers()
    assert (answers.part1, answers.part2) == parts(text)
    assert title in answers.warnings[0]


@pytest.mark.parametrize("text", ["#\n", "#.\n#.\n", "#.#\n#.#\n", "#.\n" * 40, "1,2\n"])
@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("codec", ["utf_8", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"])
def test_even_a_tiny_file_gets_its_own_codec(text, bom, codec):
    data = (bom + text).encode(codec)
    assert (encoding_of(data), decode(data)) == (codec, text)


@pytest.mark.parametrize("cell", ["█", "\x1b[32m#\x1b[0m", "\x1b[7m \x1b[0m"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16"])
def test_a_drawing_in_blocks_or_colours_is_text(cell, codec):
    text = sample("mirrors-small").replace("#", cell)
    assert decode(text.encode(codec)) == text


@pytest.mark.parametrize("puzzle", PUZZLES)
@pytest.mark.parametrize("title", ["Día trece\n", "Día trece!\n"])
def test_windows_1252_of_even_length_is_not_utf_16(puzzle, title):
    assert parts((title + sample(puzzle)).encode("cp1252")) == parts(sample(puzzle))


TILE = "Tile 1:\n#..\n.#.\n..#\n"
REFUSED = [
    ("", None, "empty"),
    (b"\x89PNG\r\n\x1a\n\0\0", None, "binary"),
    ("Puzzle inputs differ by user.  Please log in to get your puzzle input.\n", 1, "log in"),
    ("<!DOCTYPE html>\n<html>\n1,2\n", 1, "HTML"),
    ("hello\nworld\n", 2, "not a puzzle input"),
    (TILE + "\n" + TILE, 6, "duplicate id"),
    (TILE + "\nTile 2:\n#..\n.#", 8, "truncated"),
    (TILE + "\nTile 2:\n", 6, "truncated"),
    (TILE + "\nTile 2:\n#..\n.#\n...\n", 8, "ragged"),
    (TILE + "\n#..\n.#.\n..#\n", 6, "header"),
    (TILE + "\nTile two:\n#..\n.#.\n..#\n", 6, "header"),
    (TILE.replace("Tile", "Tlie") + "\n" + TILE, 1, "header"),
    ("Tile 1:\n#.\n.#\n", 3, "too small"),
    ("1,2\n3;4\n\nfold along x=5\n", 2, "expected a dot"),
    ("1;2\n3,4\n\nfold along x=5\n", 1, "expected a dot"),
    ("l,2\n3,4\n\nfold along x=5\n", 1, "expected a dot"),
    ("1,2\n-3,4\n\nfold along x=5\n", 2, "expected a dot"),
    ("1,2\n\nfold along z=5\n", 3, "expected a fold"),
    ("1,2\n\nfold along x=5\n3,4\n", 4, "expected a fold"),
    ("1,2\n3,4\n", 2, "no folds"),
    ("fold along x=5\n", 1, "no dots"),
    ("1," + "9" * 5000 + "\n\nfold along x=5\n", 1, "limit"),
    ("#.#\n#.\n#.#\n", 2, "ragged"),
    ("#.\n#.#\n#.#\n", 1, "ragged"),
    ("x.#\n#.#\n#.#\n", 1, "stray"),
    ("#.#\n#.#\n\nthe end\n", 4, "stray"),
    ("$ cat input.txt#..#.\n#..#.\n.##..\n", 1, "stray"),
    ("my input is .....\n#..#.\n.##..\n", 1, "stray"),
    ("Input: " + TILE + TILE.replace("1", "2"), 1, "header"),
    ("#.#\n\n" * 7, 1, "double-spaced"),
]


@pytest.mark.parametrize(("text", "line", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_bad_input_names_its_file_line_and_cause(text, line, cause):
    with pytest.raises(InputError, match=cause) as error:
        read(text, file="in.txt")
    assert error.value.line == line
    assert str(error.value).startswith(f"in.txt: line {line}: " if line else "in.txt: ")


def test_what_was_found_is_clipped_and_printable():
    with pytest.raises(InputError) as error:
        read("#.#\n#.#\n#.#\x1b[2J" + "x" * 500, file="a\x07b")
    assert str(error.value).isprintable()
    assert "x" * 60 in str(error.value)
    assert "x" * 80 not in str(error.value)


def test_options_belong_to_their_puzzles():
    with pytest.raises(InputError, match="only mirrors"):
        read(TILE, smudges=2)
    with pytest.raises(InputError, match="expected a dot"):
        read(TILE, puzzle="origami")
