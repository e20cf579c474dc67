"""The command palette. Textual's own is not used, as it crashes if closed while it searches."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList
from textual.widgets.option_list import Option


class MenuItem(NamedTuple):
    """A command, with the label of its key if it has one."""

    title: str
    key: str
    run: Callable[[], None]


class CommandMenu(ModalScreen[None]):
    """A pop-up list of commands, which typing filters."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,ctrl+p", "dismiss"),
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
    ]

    def __init__(self, items: Sequence[MenuItem], heading: str) -> None:
        super().__init__()
        self.items, self.heading = items, heading
        self.options = OptionList()
        self.options.can_focus = False

    def compose(self) -> ComposeResult:
        with Vertical(id="commands") as box:
            box.border_title, box.border_subtitle = self.heading, "enter runs · esc closes"
            yield Input(placeholder="Type to narrow the list…", compact=True)
            yield self.options

    def on_mount(self) -> None:
        self.narrow("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self.narrow(event.value)

    def narrow(self, query: str) -> None:
        """List the commands whose titles contain every word."""
        has_keys = any(item.key for item in self.items)
        self.options.set_options(
            Option(Content.assemble((f"{key:>6} " * has_keys, "bold $primary"), title), str(n))
            for n, (title, key, _) in enumerate(self.items)
            if all(word in title.lower() for word in query.lower().split())
        )
        self.options.highlighted = 0 if self.options.option_count else None

    def action_move(self, direction: int) -> None:
        (self.options.action_cursor_down if direction > 0 else self.options.action_cursor_up)()

    @on(Input.Submitted)
    @on(OptionList.OptionSelected)
    def run_chosen(self) -> None:
        option = self.options.highlighted_option
        if option and option.id and self.is_active:
            self.dismiss()
            self.app.call_later(self.items[int(option.id)].run)
