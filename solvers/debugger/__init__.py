"""Run, record, compare and check a user's own program."""
