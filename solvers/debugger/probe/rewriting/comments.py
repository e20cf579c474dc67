"""Find the `# flipstep:` comments of a file, and put a statement where each one stands."""

from __future__ import annotations

import _ast as ast

from .nodes import at
from .syntax import walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PREFIX = "flipstep:"
_JUMPS = (ast.Return, ast.Break, ast.Continue, ast.Raise)


def insert_comments(tree: Any, source: str) -> list[str]:
    """Insert a `pass` that has a `view` attribute for each comment. Return the words in them."""
    if _PREFIX not in source:
        return []
    import re
    import tokenize

    lines, words, places = source.split("\n"), [], []
    for token in tokenize.generate_tokens(iter(f"{line}\n" for line in lines).__next__):
        text = token.string.lstrip("# \t") if token.type == tokenize.COMMENT else ""
        if text.startswith(_PREFIX) and tree.body:
            body, after = _place_of(tree, lines, *token.start)
            marker = at(body[0], ast.Pass)
            marker.lineno = marker.end_lineno = token.start[0]
            marker.view = text[len(_PREFIX) :].strip()
            marker.words = list(dict.fromkeys(re.findall(r"[^\W\d]\w*", marker.view)))
            words += marker.words
            places.append((body, after, marker))
    for body, after, marker in reversed(places):
        body.insert(body.index(after) + 1 if after else 0, marker)
    return words


def _place_of(tree: Any, lines: list[str], line: int, column: int) -> tuple[list[Any], Any]:
    """Return the block that a comment is in, and the statement that it follows there, or None."""
    blocks = [
        block
        for node in walk(tree, scopes=True)
        for block in (getattr(node, field, None) for field in ("body", "orelse", "finalbody"))
        if type(block) is list and block
    ]

    def has_code(first: int, stop: int) -> bool:
        return any(text.strip()[:1] not in ("", "#") for text in lines[first - 1 : stop - 1])

    is_trailing = bool(lines[line - 1][:column].strip())
    places = []
    for block in blocks:
        for before, node in zip([None, *block], block):
            is_simple = not hasattr(node, "body") and not hasattr(node, "cases")
            if is_simple and node.lineno <= line <= node.end_lineno:
                return block, before if isinstance(node, _JUMPS) else node
            if node.end_lineno < line and not has_code(node.end_lineno + 1, line + 1):
                places.append((abs(node.col_offset - column), 0, block, node))
            elif node.lineno > line and not has_code(line + 1, node.lineno):
                places.append((abs(node.col_offset - column), 1, block, before))
    if not places:  # it is inside the heading of a compound statement
        return tree.body, tree.body[-1]
    *_, block, before = places[-1] if is_trailing else min(places, key=lambda place: place[:2])
    return block, _after_preamble(block, before)


def _after_preamble(block: list[Any], before: Any) -> Any:
    """Return the statement to follow, so that a docstring or a future import stays first."""
    for node in block[block.index(before) + 1 if before else 0 :]:
        is_text = node is block[0] and type(getattr(getattr(node, "value", 0), "value", 0)) is str
        if not (type(node) is ast.Expr and is_text) and getattr(node, "module", "") != "__future__":
            break
        before = node
    return before
