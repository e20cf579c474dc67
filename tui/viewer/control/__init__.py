"""The viewer's changing state, and what keys and the mouse do to it. No terminal is needed."""
