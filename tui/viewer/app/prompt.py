"""A prompt on the viewer's bottom line."""

from textual import events
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input, Label

from tui.viewer.control.controls import Prompt

_EDITS = {binding.key: binding.action for binding in Binding.make_bindings(Input.BINDINGS)}


class PromptLine(Horizontal):
    """The viewer hands it each key. Given the focus, an Input would take a burst out of order:
    letters at once, but editing keys only after they have bubbled up to the app."""

    def __init__(self, prompt: Prompt, history: list[str]) -> None:
        self.input = Input(placeholder=prompt.hint, max_length=200, compact=True)
        self.input.can_focus = self.input.cursor_blink = False
        super().__init__(Label(f"{prompt.question}: "), self.input)
        self.prompt = prompt
        self.lines, self.at = [*history, ""], len(history)

    def on_mount(self) -> None:
        self.input.has_focus = True  # which shows its cursor

    def insert(self, text: str) -> None:
        self.input.replace("".join(filter(str.isprintable, text)), *self.input.selection)

    async def press(self, event: events.Key) -> None:
        if event.key in ("up", "down"):
            self._recall(-1 if event.key == "up" else 1)
        elif event.key in _EDITS:
            await self.input.run_action(_EDITS[event.key])
        elif event.is_printable and event.character:
            self.insert(event.character)

    def _recall(self, direction: int) -> None:
        self.lines[self.at] = self.input.value
        self.at = min(max(self.at + direction, 0), len(self.lines) - 1)
        self.input.value = self.lines[self.at]
        self.input.action_end()
