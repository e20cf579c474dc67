"""A prompt on the viewer's bottom line."""

from textual import events
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Input, Label

from tui.viewer.control.controls import Prompt

_EDITS = {binding.key: binding.action for binding in Binding.make_bindings(Input.BINDINGS)}


class PromptLine(Horizontal):
    """A question and a text box, with a history of earlier answers.

    It never takes the focus, and its screen passes it each key. A focused Input would handle a
    burst of keys out of order: letters at once, but editing keys only after they have bubbled up to
    the app.
    """

    def __init__(self, prompt: Prompt, history: list[str]) -> None:
        self.input = Input(placeholder=prompt.hint, max_length=200, compact=True)
        self.input.can_focus = self.input.cursor_blink = False
        super().__init__(Label(f"{prompt.question}: "), self.input)
        self.prompt, self.history = prompt, history
        self.drafts, self.position = [*history, ""], len(history)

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

    def close(self, is_accepted: bool) -> str | None:
        """Remove the line. If it was accepted, add its text to the history and return it."""
        self.remove()
        if not is_accepted:
            return None
        text = self.input.value
        if text.strip() and text not in self.history[-1:]:
            self.history.append(text)
        return text

    def _recall(self, direction: int) -> None:
        self.drafts[self.position] = self.input.value
        self.position = min(max(self.position + direction, 0), len(self.drafts) - 1)
        self.input.value = self.drafts[self.position]
        self.input.action_end()
