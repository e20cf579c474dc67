"""A robot sweeps a room, turning at each wall. Watch it: flipstep trace sample-walk"""

from random import Random

HEIGHT, WIDTH = 18, 36
random = Random(7)
room = ["".join(random.choices(".#", [12, 1], k=WIDTH)) for _ in range(HEIGHT)]
r, c = 9, room[9].index(".", 4)
dr, dc = 0, 1
seen = {(r, c)}
for _ in range(400):
    nr, nc = r + dr, c + dc
    if 0 <= nr < HEIGHT and 0 <= nc < WIDTH and room[nr][nc] == ".":
        r, c = nr, nc
        seen.add((r, c))
    else:
        dr, dc = random.choice([(dc, -dr), (-dc, dr)])
print(len(seen), "cells swept")
