"""The list of keys."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from tui.viewer.app.keys import GROUPS


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,question_mark,q,enter,f1", "dismiss")]

    def compose(self) -> ComposeResult:
        columns: list[list[Content]] = [[], []]
        for title, rows in GROUPS.items():
            column = min(columns, key=len)
            if column:
                column.append(Content())
            column.append(Content.styled(title, "bold"))
            for does, keys in rows.items():
                shown = " ".join(key.shown for key in keys)
                column.append(Content.assemble((f"{shown:>8} ", "bold $primary"), does))
        with VerticalScroll(id="help") as box, Horizontal():
            box.border_title, box.border_subtitle = "Help · keys", "esc closes"
            for column in columns:
                yield Static(Content("\n").join(column))

    def on_click(self) -> None:
        self.dismiss()
