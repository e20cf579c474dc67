"""The one way for a test to poll, so that none can hang."""

import time


def polling(done, explain=str, seconds=60):
    """Turns for a loop that waits, until `done()` holds. Past the deadline, the test fails."""
    deadline = time.monotonic() + seconds
    while not done():
        assert time.monotonic() < deadline, f"still waiting after {seconds} s\n{explain()}"
        yield
