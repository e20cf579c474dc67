"""What the viewer shows: a `Recording`, its sides, and the ways to make one."""
