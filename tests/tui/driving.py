"""Run the app under Pilot with a fake clock."""

import asyncio
from functools import wraps

from tests.support import Clock, index_of, recording_of
from tests.waiting import polling
from tui.viewer.app.application import Flipstep, Settings


def synchronous(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


async def until(condition):
    """Wait for a timer or a relayed message: Pilot guesses from CPU use, wrongly under load."""
    for _ in polling(condition):
        await asyncio.sleep(0.01)


def app_for(name, **settings):
    return Flipstep(
        recording_of(name), Settings(**{"clock": Clock(), "animate": False, **settings})
    )


def controls_for(name, **settings):
    return app_for(name, **settings).settings.controls(recording_of(name))


def screen_text(app):
    return app.screen.canvas.cells.text()


def view_at(name, kind, nth=0, t=1):
    """The view at this share of the way, by the clock, through the → that leads to a step."""
    clock, index = Clock(), index_of(recording_of(name), kind, nth)
    controls = controls_for(name, clock=clock, animate=True, at=index + 1)
    if t < 1:
        controls.player.seek(max(n for n in controls.player.trace.moves if n < index))
        controls.player.advance(1, 1)
        clock.now = t * 0.8 * controls.player.seconds[kind]
    return controls.view()
