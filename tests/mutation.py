"""Seeded damage to a text, for the property tests."""

PIECES = [
    *"#.O \n\r\t\0,:=-+019xyT[]()'\"<>|`\\%{}\x1b\x7f\x85\xa0²٣\u2028\ufeff\ud800█",
    *(
        "Tile ",
        "fold along ",
        "\n\n",
        "```",
        "9" * 30,
        "9" * 5000,
        "1e99",
        "[[",
        "Part 1: ",
        "kind=",
    ),
]


def mutated(text, random):
    for _ in range(random.choice([1, 1, 2, 5])):
        start = random.randrange(len(text) + 1)
        end = start + random.choice([0, 1, 1, 2, 11, 200, len(text)])
        copied = text[random.randrange(len(text) + 1) :][: random.choice([1, 12, 120])]
        text = text[:start] + random.choice(["", copied, *random.sample(PIECES, 3)]) + text[end:]
    return text
