"""Judge a user's answer, printed grid or program. Only `flipstep check` imports this."""
