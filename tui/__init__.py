"""The command line and the viewer. Nothing in here is public API."""
