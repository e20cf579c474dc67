"""A prompt on the viewer's bottom line."""

import re
from collections import deque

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
        self.input = Input(
            prompt.draft, prompt.hint, max_length=2000, select_on_focus=False, compact=True
        )
        self.input.can_focus = self.input.cursor_blink = False
        super().__init__(Label(f"{prompt.question}: "), self.input)
        self._offers: deque[str] = deque()
        self.prompt, self.history = prompt, history
        self.drafts, self.position = [*history, prompt.draft], len(history)

    def on_mount(self) -> None:
        self.input.has_focus = True  # which shows its cursor
        self.input.action_end()

    def insert(self, text: str) -> None:
        self.input.replace("".join(filter(str.isprintable, text)), *self.input.selection)

    async def press(self, event: events.Key) -> None:
        if event.key != "tab":
            self._offers.clear()
        if event.key in ("up", "down"):
            self._recall(-1 if event.key == "up" else 1)
        elif event.key == "tab":
            self._complete()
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

    def _complete(self) -> None:
        """Complete the word before the cursor. Each further press offers the next completion."""
        end = self.input.cursor_position
        typed = re.split(r"[^\w]", self.input.value[:end])[-1]
        if self._offers and self.input.value[:end].endswith(self._offers[0]):
            typed = self._offers[0]
            self._offers.rotate(-1)
        else:
            self._offers = deque(word for word in self.prompt.words if word.startswith(typed))
        if self._offers:
            self.input.replace(self._offers[0], end - len(typed), end)

    def _recall(self, direction: int) -> None:
        self.drafts[self.position] = self.input.value
        self.position = min(max(self.position + direction, 0), len(self.drafts) - 1)
        self.input.value = self.drafts[self.position]
        self.input.action_end()
