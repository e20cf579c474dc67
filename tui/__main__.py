"""`python -m tui` is `flipstep`."""

from tui.cli import main

raise SystemExit(main())
