"""Running a user's program.

`launcher.Launch` runs a command once, in place. `copied_program.CopiedProgram` runs one many times,
in a temporary copy of the project. Both return a `run.Run`. The other modules serve those two.
"""
