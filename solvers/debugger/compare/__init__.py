"""Two runs of a program: the steps that go together, and where they part."""
