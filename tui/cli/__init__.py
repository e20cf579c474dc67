"""The command line: its parser, one module a command, their options and their reports."""
