"""From a user's program, generator or printed frames to a trace."""
