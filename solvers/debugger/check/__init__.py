"""Find and prove what is wrong with an answer, a printed grid or a program."""
