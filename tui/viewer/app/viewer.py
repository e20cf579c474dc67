"""The viewer: keys and the mouse in, one drawn view out."""

import os
import re
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

from textual import events
from textual.app import App, ComposeResult, SuspendNotSupported
from textual.message import Message
from textual.screen import Screen

from solvers.words import plural
from tui.draw.palette import Palette
from tui.system.files import replacing
from tui.viewer.app.canvas import Canvas
from tui.viewer.app.keys import ACTIONS, KEYS, TREE_KEYS, Key
from tui.viewer.control.controls import Controls, Prompt
from tui.viewer.control.mouse import Mouse
from tui.viewer.recordings.recording import Recording
from tui.viewer.render.screen import draw_screen

if TYPE_CHECKING:
    from tui.viewer.app.prompt import PromptLine
    from tui.viewer.control.reruns import Reruns, RunUpdate


class Viewer(Screen[None], inherit_bindings=False):
    class Recoloured(Message):
        def __init__(self, palette: Palette) -> None:
            super().__init__()
            self.palette = palette

    def __init__(self, controls: Controls, reruns: "Reruns | None" = None) -> None:
        super().__init__()
        self.reruns = reruns
        self.controls, self.mouse = controls, Mouse(controls)
        self.canvas = Canvas(controls.palette)
        self.line: PromptLine | None = None
        self.history: defaultdict[str, list[str]] = defaultdict(list)  # by question

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.redraw()
        if self.reruns:
            self.reruns.runner.start(partial(self._hear, self.app))

    def _hear(self, app: App[None], news: "RunUpdate") -> None:
        """From the thread that records."""
        assert self.reruns
        with suppress(RuntimeError, CancelledError):  # the app has closed
            app.call_from_thread(self.do, partial(self.reruns.take, news))

    async def on_key(self, event: events.Key) -> None:
        # Bindings would run after text typed ahead of a prompt; here, keys stay in order.
        event.stop()
        event.prevent_default()
        keys = TREE_KEYS if self.controls.is_tree_open else KEYS
        if self.line and event.key in ("enter", "escape"):
            self._close_prompt(self.line, answered=event.key == "enter")
        elif self.line:
            await self.line.press(event)
        elif self.is_active and (key := keys.get(event.key) or keys.get(event.character or "")):
            self.perform(key)

    def on_paste(self, event: events.Paste) -> None:
        if self.line:
            self.line.insert(event.text)

    def _open_prompt(self, prompt: Prompt) -> None:
        from tui.viewer.app.prompt import PromptLine  # on demand, for a quick start

        self.line = PromptLine(prompt, self.history[prompt.question])
        self.mount(self.line)

    def _close_prompt(self, line: "PromptLine", answered: bool) -> None:
        text, history = line.input.value, self.history[line.prompt.question]
        self.line = self.controls.prompt = None
        line.remove()
        if answered and text.strip() and text not in history[-1:]:
            history.append(text)
        self.do(lambda: line.prompt.answer(text) if answered else None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.do(partial(self.mouse.press, event.screen_x, event.screen_y))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button:
            self.do(partial(self.mouse.drag, event.screen_x, event.screen_y))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.do(partial(self.mouse.release, event.screen_x, event.screen_y))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.do(partial(self.mouse.wheel, event.screen_x, event.screen_y, 1))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.do(partial(self.mouse.wheel, event.screen_x, event.screen_y, -1))

    def perform(self, key: Key) -> None:
        self.do(partial(attrgetter(key.action)(self), *key.args))

    def do(self, action: Callable[[], str | None]) -> None:
        self.controls.viewport.screen = self.size
        self.controls.do(action)
        if self.controls.prompt and not self.line:
            self._open_prompt(self.controls.prompt)
        self.redraw()

    def redraw(self) -> None:
        view = self.controls.view()
        if view.palette != self.canvas.palette:
            self.post_message(self.Recoloured(view.palette))
        self.canvas.repaint(partial(draw_screen, view), view.palette)
        self.canvas.again(self.controls.player.wait(), self.redraw)

    def _replay(self, recorded: Callable[[], Recording]) -> None:
        self.take(self.controls.moved_to(recorded()))

    def take(self, controls: Controls) -> None:
        self.controls, self.mouse = controls, Mouse(controls)

    def run_again(self) -> str:
        if not self.reruns:
            return "Only a program that flipstep trace has run can be run again."
        self.reruns.runner.again()
        return "Recording again…"

    def next_difference(self, direction: int) -> str:
        entered = self.reruns.enter_comparison() if self.reruns else None
        return entered or self.controls.next_difference(direction)

    def go_back(self) -> None:
        if self.reruns and not self.controls.viewport.cursor:
            self.reruns.leave_comparison()
        self.controls.viewport.close_inspector()

    def edit(self) -> str:
        from tui.system.editor import editor_command, run_editor  # on demand, for a quick start

        origin = self.controls.lit_line()
        if origin is None or not os.path.isfile(origin.file):
            return "This step has no line of yours to edit."
        command = editor_command(origin.file, origin.line)
        self.controls.player.pause()
        try:
            with self.app.suspend():
                failure = run_editor(command)
        except SuspendNotSupported:
            return "An editor cannot be opened from here."
        is_manual = self.reruns and not self.reruns.runner.is_watching
        return failure or ("R runs it again." if is_manual else "")

    def save_step(self) -> str:
        """Save the screen as SVG."""
        from tui.draw.svg import svg_of  # on demand, for a quick start

        view = replace(self.controls.view(), notice="")
        palette = replace(view.palette, depth="truecolor")
        cells = draw_screen(replace(view, palette=palette), *self.size)
        return self._save("svg", svg_of(cells, palette, view.step.text))

    def save_picture(self) -> str:
        return self._save("txt", self._picture_text())

    def _save(self, ending: str, text: str) -> str:
        """Save under a name that is not yet taken."""
        view = self.controls.view()
        title = re.sub(r"[^\w.-]+", "-", view.recording.title)
        stem = f"flipstep-{title}-{view.trace.numbers[view.index]}"
        names = (Path(f"{stem}{f'-{n}' * (n > 1)}.{ending}") for n in count(1))
        path = next(name for name in names if not os.path.lexists(name))
        with replacing(path) as file:
            file.write(text.encode())
        return f"Saved {path}."

    def _picture_text(self) -> str:
        return self.controls.recording.scene.inspector.text(self.controls.player.step)

    def copy_picture(self) -> str:
        self.app.copy_to_clipboard(text := self._picture_text())
        lines = plural(len(text.splitlines()), "line")
        return f"Sent {lines} to the clipboard. If they do not paste, Y saves them as a file."

    # These screens are imported on demand, for a quick start.

    def open_help(self) -> None:
        from tui.viewer.app.help import Help

        self.controls.player.pause()
        self.app.push_screen(Help())

    def open_bench(self) -> None:
        from tui.viewer.app.bench import BenchScreen

        (player := self.controls.player).pause()
        view = self.controls.view()
        specimen = view.scene.inspector.specimen(view.step, view.cursor)
        self.app.push_screen(BenchScreen(specimen, view.palette, player.clock, player.animate))

    def open_palette(self, mistakes_only: bool = False) -> None:
        from tui.viewer.app.commands import Command, Commands

        actions = [] if mistakes_only else [key for key in ACTIONS if key.names != "ctrl+p"]
        commands = [Command(key.does, key.shown, partial(self.perform, key)) for key in actions]
        commands += [
            Command(title, "", partial(self.do, partial(self._replay, m)))
            for title, m in self.controls.recording.mistakes().items()
        ]
        self.controls.player.pause()
        self.app.push_screen(Commands(commands, "Mistakes" if mistakes_only else "Commands"))
