"""From what a program printed to what it claims, and only then to whether that is right."""
