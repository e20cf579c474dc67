"""The help screen: the keys that matter most and the marks on screen, and then every key."""

from collections.abc import Iterable, Mapping, Sequence
from textwrap import fill
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from tui.draw.palette import Palette
from tui.viewer.render.marks import Meaning

KeyLines = Sequence[tuple[str, str]]  # keys, and what they do
_COLUMN = 36


def _section(title: str, lines: KeyLines) -> list[Content]:
    rows = (Content.assemble((f"{keys:>8} ", "bold $primary"), text) for keys, text in lines)
    return [Content.styled(title, "bold"), *rows]


class Help(ModalScreen[None]):
    """A pop-up of two pages, each in two columns."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,enter", "dismiss"),
        Binding("question_mark,f1,tab", "turn_page"),
    ]

    def __init__(
        self,
        chief: KeyLines,
        marks: Sequence[Meaning],
        every: Mapping[str, KeyLines],
        palette: Palette,
    ) -> None:
        super().__init__()
        self._chief, self._marks, self._every, self._palette = chief, marks, every, palette
        self._shows_all = False

    def compose(self) -> ComposeResult:
        columns = self._all_keys() if self._shows_all else self._first_page()
        with VerticalScroll(id="help") as box, Horizontal():
            box.border_title = "Help · all keys" if self._shows_all else "Help"
            box.border_subtitle = (
                f"? {'goes back' if self._shows_all else 'lists all keys'} · esc closes"
            )
            for column in columns:
                yield Static(Content("\n").join(column))

    def _first_page(self) -> Iterable[list[Content]]:
        yield _section("Keys", self._chief)
        marks = [Content.styled("On screen", "bold")] if self._marks else []
        for mark, text, ink in self._marks:
            colour = "" if self._palette.depth == "none" else self._palette.hex(ink)
            line = fill(f"{mark} {text}", _COLUMN, subsequent_indent="   ")
            marks.append(Content.assemble((mark, f"bold {colour}"), line.removeprefix(mark)))
        yield marks

    def _all_keys(self) -> Iterable[list[Content]]:
        columns: list[list[Content]] = [[], []]
        for title, lines in self._every.items():
            column = min(columns, key=len)
            column += [Content()] * bool(column) + _section(title, lines)
        return columns

    def action_turn_page(self) -> None:
        self._shows_all = not self._shows_all
        self.refresh(recompose=True)

    def on_click(self) -> None:
        self.dismiss()
