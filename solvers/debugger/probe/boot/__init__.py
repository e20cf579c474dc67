"""The one folder that is put on the traced program's path."""
