"""Find the answers and grids in a program's output. Nothing here can see the right answers."""
