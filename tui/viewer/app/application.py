"""The Textual app, and the function that runs it on the terminal."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, ClassVar, TypeAlias

from textual.actions import SkipAction
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import BUILTIN_THEMES, Theme

from solvers import Puzzle
from solvers.cleanup import on_signal, winding_down
from tui.draw.palette import Palette
from tui.draw.roles import Role
from tui.scenes.inspector import Specimen
from tui.system.terminal import (
    exit_on_hangup,
    in_background,
    is_served,
    take_terminal,
    terminal_restorer,
    wait_for_foreground,
)
from tui.viewer.app.keys import KEYMAP
from tui.viewer.app.viewer import Viewer
from tui.viewer.control.controls import Controls
from tui.viewer.control.player import Clock
from tui.viewer.recordings.recording import Recording

if TYPE_CHECKING:
    from solvers.debugger.check.bench.finding import BenchResult
    from tui.viewer.app.picker import Picker
    from tui.viewer.control.reruns import Runner
    from tui.viewer.demo.tour import Tour

#: What the app opens on. A function opens the picker, which calls it to load a sample or a file.
Source: TypeAlias = "Recording | Specimen | BenchResult | Tour | Callable[[str], Puzzle]"
_INTERNAL_ERROR_STATUS = 70  # 1 and 2 mean other things


@dataclass(frozen=True)
class Settings:
    """The options that a recording is opened with."""

    palette: Palette = field(default_factory=Palette)
    at: int | None = None  # the number of the step to open on
    play: bool = False
    speed: float = 1
    animate: bool = True
    breakpoints: tuple[str, ...] = ()
    clock: Clock = time.monotonic
    runner: "Runner | None" = None  # for a program that can be run again

    def controls(self, recording: Recording) -> Controls:
        """Return controls on the recording, with these options applied."""
        controls = Controls(
            recording, self.palette, self.clock, animate=self.animate, speed=self.speed
        )
        if self.at:
            controls.player.seek(recording.trace.index_of(self.at))
        for text in self.breakpoints:
            controls.do(partial(controls.search.toggle_breakpoint, text))
        if self.play:
            controls.player.play()
        return controls


class Flipstep(App[None]):
    """The app, which chooses the first screen and handles the keys that all screens share."""

    CSS_PATH = "app.tcss"
    TITLE = "flipstep"
    ALLOW_SELECT = False  # Textual's selection fails on a prompt that has just closed
    ENABLE_COMMAND_PALETTE = False  # the viewer has its own
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "stop_job", priority=True),
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown", "page(1)", priority=True),
    ]

    def __init__(self, source: Source, settings: Settings) -> None:
        super().__init__(ansi_color=settings.palette.depth in ("16", "none"))
        self.source, self.settings = source, settings
        self.apply_theme(settings.palette)

    def get_default_screen(self) -> Screen[None]:
        return self._screen_for(self.source)

    def _screen_for(self, source: Source) -> Screen[None]:
        """Return the screen for a source. The others stay unimported, for a quick start."""
        settings = self.settings
        if isinstance(source, Recording) and settings.runner:
            from tui.viewer.control.reruns import Reruns

            controls = settings.controls(source)
            return Viewer(controls, KEYMAP, Reruns(controls, settings.runner))
        if isinstance(source, Recording):
            return Viewer(settings.controls(source), KEYMAP)
        from solvers.debugger.check.bench.finding import BenchResult

        if isinstance(source, Specimen | BenchResult):
            from tui.viewer.app.bench import BenchScreen

            return BenchScreen(source, settings.palette, settings.clock, settings.animate)
        if not callable(source):
            from tui.viewer.app.demo import Demo

            return Demo(source)
        from tui.viewer.app.picker import Picker

        return Picker(source, settings.palette)

    def pop_screen(self) -> AwaitComplete:
        """Close a pop-up, but never the viewer, which a second quick key would reach."""
        if len(self.screen_stack) == 1 or isinstance(self.screen, Viewer):
            return AwaitComplete()
        return super().pop_screen()

    def action_stop_job(self) -> None:
        """Do what Ctrl-Z does outside raw mode. Our driver hands the terminal back."""
        if sys.platform != "win32" and not (self.is_headless or is_served()):
            os.killpg(os.getpgrp(), signal.SIGTSTP)

    def action_page(self, direction: int) -> None:
        """Page through a list. Textual's own paging crashes on one that is not laid out yet."""
        from textual.widgets import OptionList

        if not (lists := self.screen.query(OptionList)):
            raise SkipAction
        options = lists.first()
        if options.option_count:
            target = (options.highlighted or 0) + direction * max(options.size.height, 1)
            options.highlighted = min(max(target, 0), options.option_count - 1)

    def on_picker_picked(self, message: "Picker.Picked") -> None:
        self.push_screen(self._screen_for(message.choice))

    def on_viewer_recoloured(self, message: Viewer.Recoloured) -> None:
        self.apply_theme(message.palette)

    def apply_theme(self, palette: Palette) -> None:
        """Give Textual's own widgets the palette's colours."""
        dark = palette.theme != "light"
        name = f"flipstep-{palette.theme}"
        if self.ansi_color:
            plain = BUILTIN_THEMES["ansi-dark" if dark else "ansi-light"]
            theme = replace(plain, name=name, primary="ansi_cyan" if dark else "ansi_blue")
        else:
            theme = Theme(
                name=name,
                dark=dark,
                primary=palette.hex(Role.INK),
                accent=palette.hex(Role.LIT),
                error=palette.hex(Role.FAULT),
                foreground=palette.hex(Role.TEXT),
                background=palette.hex(Role.VOID),
                surface=palette.hex(Role.PANEL),
                panel=palette.hex(Role.PANEL),
            )
        self.register_theme(theme)
        self.theme = theme.name


async def _run(app: Flipstep) -> None:
    """Run the app, and make it quit and restore the terminal if a signal arrives."""
    loop = asyncio.get_running_loop()

    def leave() -> bool:
        loop.call_soon_threadsafe(app.exit)
        return not in_background()

    with winding_down(leave), on_signal(terminal_restorer()):
        await app.run_async()


def launch(source: Source, settings: Settings) -> int:
    """Run the app on the real terminal, and return an exit status."""
    if is_served():
        app = Flipstep(source, settings)
        app.run()
        return _INTERNAL_ERROR_STATUS if app.return_code else 0
    take_terminal()
    exit_on_hangup()
    app = Flipstep(source, settings)
    if sys.platform != "win32":
        from tui.viewer.app.driver import Driver

        app.driver_class = Driver
    wait_for_foreground()
    asyncio.run(_run(app))
    return _INTERNAL_ERROR_STATUS if app.return_code else 0
