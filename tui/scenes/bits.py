"""Rows of bits for a panel."""

from tui.draw.cells import BOLD, Span
from tui.draw.roles import Role


def bit_spans(
    name: str, integer: int, length: int, width: int, ink: int, marked: int = 0
) -> list[Span]:
    """Return a name, the integer's bits and the integer. The bits set in `marked` stand out."""
    digits = len(str(2**length))
    bits = f"{integer:0{length}b}"
    number = f"{integer:>{digits + 1}}" if len(name) + length + digits < width else ""
    spans: list[Span] = [(name, ink)]
    for n, bit in enumerate(bits[:width]):
        wrong = marked >> (length - 1 - n) & 1
        bit_ink = Role.FAULT + BOLD if wrong else ink if bit == "1" else Role.IDLE
        if len(spans) > 1 and spans[-1][1] == bit_ink:
            spans[-1] = (spans[-1][0] + bit, bit_ink)
        else:
            spans.append((bit, bit_ink))
    return [*spans, (number, ink)]


def xor_lines(
    labels: tuple[str, str], pair: tuple[int, int], length: int, width: int
) -> list[list[Span]]:
    """Return two integers as bits, above their exclusive or."""
    xor = pair[0] ^ pair[1]
    lines = [bit_spans(*it, length, width, Role.TEXT, xor) for it in zip(labels, pair, strict=True)]
    ink = Role.FAULT + BOLD if xor else Role.GOOD + BOLD
    return [*lines, bit_spans("^ ".rjust(len(labels[0])), xor, length, width, ink)]
