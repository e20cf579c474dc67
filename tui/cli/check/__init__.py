"""The work of `flipstep check`, which is imported only when that command runs."""
