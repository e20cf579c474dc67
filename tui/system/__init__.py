"""What the operating system provides: signals, the terminal and files."""
