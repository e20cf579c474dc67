"""The viewer's screen, and the types of its key bindings."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from textual import events
from textual.app import App, ComposeResult, SuspendNotSupported
from textual.message import Message
from textual.screen import Screen

from solvers.words import plural
from tui.draw.palette import Palette
from tui.system.files import atomic_write
from tui.viewer.app.canvas import Canvas
from tui.viewer.control.controls import Controls, Prompt
from tui.viewer.control.mouse import Mouse
from tui.viewer.control.player import Player
from tui.viewer.control.search import StepSearch
from tui.viewer.control.viewport import Viewport
from tui.viewer.recordings.recording import Recording
from tui.viewer.render.screen import draw_screen

if TYPE_CHECKING:
    from tui.viewer.app.prompt import PromptLine
    from tui.viewer.control.reruns import Reruns, RunUpdate

_CHIEF_KEYS = 12


class Hotkey(NamedTuple):
    """A key, and the action that it performs. `keys.py` lists them all."""

    #: Its name in Textual, and any alternatives, with spaces between.
    names: str
    #: How the key is shown to the user.
    label: str
    #: The action's title in the command palette.
    title: str
    action: Callable[["Viewer"], str | None]


#: Bindings by their section of the help screen, and then by the text of their line there.
KeyGroups = Mapping[str, Mapping[str, Sequence[Hotkey]]]


class Keymap:
    """The viewer's bindings, indexed by the names of their keys."""

    def __init__(
        self,
        groups: KeyGroups,
        in_tree: Sequence[Hotkey],
        chief: Sequence[str],
        needs: Mapping[str, Callable[["Viewer"], object]],
    ) -> None:
        self.groups, self.chief, self._needs = groups, chief, needs
        self.bindings = [
            key for lines in groups.values() for line in lines.values() for key in line
        ]
        self.by_name = {name: key for key in self.bindings for name in key.names.split()}
        self.by_name_in_tree = self.by_name | {
            name: key for key in in_tree for name in key.names.split()
        }

    def idle_in(self, viewer: "Viewer") -> set[str]:
        """Return the labels of the keys that do nothing for what a viewer shows."""
        return {
            it for labels, test in self._needs.items() if not test(viewer) for it in labels.split()
        }


class Viewer(Screen[None], inherit_bindings=False):
    """The main screen. It passes keys and the mouse to the controls, and draws their view.

    The actions defined here are those that need more than the controls: the app, or a file.
    """

    class Recoloured(Message):
        """Tells the app that the user has changed the palette."""

        def __init__(self, palette: Palette) -> None:
            super().__init__()
            self.palette = palette

    def __init__(self, controls: Controls, keymap: Keymap, reruns: "Reruns | None" = None) -> None:
        super().__init__()
        self.keymap, self.reruns = keymap, reruns
        self.controls, self.mouse = controls, Mouse(controls)
        self.canvas = Canvas(controls.palette)
        self.line: PromptLine | None = None
        self.history: defaultdict[str, list[str]] = defaultdict(list)  # by question

    # Shorthands for the table of keys.

    @property
    def player(self) -> Player:
        return self.controls.player

    @property
    def search(self) -> StepSearch:
        return self.controls.search

    @property
    def viewport(self) -> Viewport:
        return self.controls.viewport

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.redraw()
        if self.reruns:
            self.reruns.runner.start(partial(self._relay_update, self.app))

    def _relay_update(self, app: App[None], update: "RunUpdate") -> None:
        """Pass an update from the runner's thread to the app's."""
        assert self.reruns
        with suppress(RuntimeError, CancelledError):  # the app has closed
            app.call_from_thread(self.do, partial(self.reruns.receive, update))

    async def on_key(self, event: events.Key) -> None:
        # Textual's own bindings would run after any text typed ahead of a prompt, out of order.
        event.stop()
        event.prevent_default()
        keys = self.keymap.by_name_in_tree if self.controls.is_tree_open else self.keymap.by_name
        if self.line and event.key in ("enter", "escape"):
            self._close_prompt(self.line, is_accepted=event.key == "enter")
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

    def _close_prompt(self, line: "PromptLine", is_accepted: bool) -> None:
        self.line = self.controls.prompt = None
        text = line.close(is_accepted)
        self.do(lambda: None if text is None else line.prompt.answer(text))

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

    def perform(self, key: Hotkey) -> None:
        self.do(partial(key.action, self))

    def do(self, action: Callable[[], str | None]) -> None:
        """Run an action, open any prompt that it asks for, and redraw."""
        self.viewport.screen = self.size
        self.controls.do(action)
        if self.reruns and (chosen := self.controls.recording.arrangement):
            self.reruns.runner.record_in_full(str(chosen.view or ""))
        if self.controls.prompt and not self.line:
            self._open_prompt(self.controls.prompt)
        self.redraw()

    def redraw(self) -> None:
        view = self.controls.view()
        if view.palette != self.canvas.palette:
            self.post_message(self.Recoloured(view.palette))
        self.canvas.repaint(partial(draw_screen, view), view.palette)
        self.canvas.schedule(self.player.seconds_to_next_frame(), self.redraw)

    def _replay(self, record: Callable[[], Recording]) -> None:
        self.set_controls(self.controls.for_recording(record()))

    def set_controls(self, controls: Controls) -> None:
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
        """Close the inspector if it is open, or else leave the comparison with the last run."""
        if self.reruns and not self.viewport.cursor:
            self.reruns.leave_comparison()
        self.viewport.close_inspector()

    def edit(self) -> str:
        """Open the user's editor at the current line."""
        from tui.system.editor import editor_command, run_editor  # on demand, for a quick start

        origin = self.controls.current_line()
        if origin is None or not os.path.isfile(origin.file):
            return "This step has no line of yours to edit."
        command = editor_command(origin.file, origin.line)
        self.player.pause()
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

    def _save(self, extension: str, text: str) -> str:
        """Save text under a name that is not yet taken, and return a notice."""
        view = self.controls.view()
        title = re.sub(r"[^\w.-]+", "-", view.recording.title)
        stem = f"flipstep-{title}-{view.trace.numbers[view.index]}"
        path, copies = Path(f"{stem}.{extension}"), 1
        while os.path.lexists(path):
            copies += 1
            path = Path(f"{stem}-{copies}.{extension}")
        with atomic_write(path) as file:
            file.write(text.encode())
        return f"Saved {path}."

    def _picture_text(self) -> str:
        return self.controls.recording.scene.inspector.text(self.player.step)

    def copy_picture(self) -> str:
        self.app.copy_to_clipboard(text := self._picture_text())
        lines = plural(len(text.splitlines()), "line")
        return f"Sent {lines} to the clipboard. If they do not paste, Y saves them as a file."

    def copy_view(self) -> str:
        self.app.copy_to_clipboard(comment := f"# flipstep: {self.controls.editor.text}")
        chosen = self.controls.recording.arrangement
        note = ", without the flip" if chosen and chosen.turn != "identity" else ""
        return f"Sent to the clipboard{note}: {comment}"

    # These screens are imported on demand, for a quick start.

    def open_help(self) -> None:
        from tui.viewer.app.help import Help
        from tui.viewer.render.marks import key_to

        self.player.pause()
        idle, view = self.keymap.idle_in(self), self.controls.view()
        sections = {
            title: [
                (labels, text)
                for text, keys in lines.items()
                if (labels := " ".join(it.label for it in keys if it.label not in idle))
            ]
            for title, lines in self.keymap.groups.items()
        }
        every = [line for lines in sections.values() for line in lines]
        chief = [
            line for label in self.keymap.chief for line in every if line[0].split()[0] == label
        ]
        marks = key_to(view, *self.size)
        sections = {title: lines for title, lines in sections.items() if lines}
        self.app.push_screen(Help(chief[:_CHIEF_KEYS], marks, sections, view.palette))

    def open_bench(self) -> None:
        from tui.viewer.app.bench import BenchScreen

        player = self.player
        player.pause()
        view = self.controls.view()
        specimen = view.scene.inspector.specimen(view.step, view.cursor)
        self.app.push_screen(BenchScreen(specimen, view.palette, player.clock, player.animate))

    def open_commands(self) -> None:
        idle = {"ctrl+p", *self.keymap.idle_in(self)}
        keys = [key for key in self.keymap.bindings if key.label not in idle]
        self._open_menu("Commands", keys)

    def open_leads(self) -> str:
        """Open a menu of what was noticed, and of what each helper does."""
        from tui.viewer.app.menu import CommandMenu, MenuItem
        from tui.viewer.control.leads import leads_of

        recording = self.controls.recording
        if not (leads := leads_of(recording.trace) if recording.is_program else []):
            return "Nothing was noticed, and no named function of yours was called."
        seek = self.player.seek
        items = [MenuItem(it.text, "", partial(self.do, partial(seek, it.step))) for it in leads]
        self.player.pause()
        self.app.push_screen(CommandMenu(items, "Notices and helpers"))
        return ""

    def open_mistakes(self) -> None:
        self._open_menu("Mistakes", [])

    def _open_menu(self, heading: str, keys: Sequence[Hotkey]) -> None:
        """Open a menu of these keys' actions, followed by the mistakes that can be replayed."""
        from tui.viewer.app.menu import CommandMenu, MenuItem

        items = [MenuItem(key.title, key.label, partial(self.perform, key)) for key in keys]
        for title, record in self.controls.recording.replays().items():
            items.append(MenuItem(title, "", partial(self.do, partial(self._replay, record))))
        self.player.pause()
        self.app.push_screen(CommandMenu(items, heading))
