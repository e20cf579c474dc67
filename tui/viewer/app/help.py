"""The help screen."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static


class Help(ModalScreen[None]):
    """A pop-up that lists the keys, in two columns."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,question_mark,q,enter,f1", "dismiss")]

    def __init__(self, sections: Mapping[str, Sequence[tuple[str, str]]]) -> None:
        """`sections` has the lines under each title, as keys and what they do."""
        super().__init__()
        self.sections = sections

    def compose(self) -> ComposeResult:
        columns: list[list[Content]] = [[], []]
        for title, lines in self.sections.items():
            column = min(columns, key=len)
            if column:
                column.append(Content())
            column.append(Content.styled(title, "bold"))
            for keys, text in lines:
                column.append(Content.assemble((f"{keys:>8} ", "bold $primary"), text))
        with VerticalScroll(id="help") as box, Horizontal():
            box.border_title, box.border_subtitle = "Help · keys", "esc closes"
            for column in columns:
                yield Static(Content("\n").join(column))

    def on_click(self) -> None:
        self.dismiss()
