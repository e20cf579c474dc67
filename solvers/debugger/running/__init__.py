"""The one way to run a user's program: as they would for `trace`, and in a copy for `check`."""
