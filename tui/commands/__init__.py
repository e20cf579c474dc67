"""One small module a command, each with `configure(parser)` and `run(args)`."""
