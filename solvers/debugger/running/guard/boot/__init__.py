"""The folder that is put on PYTHONPATH, so that Python loads the guard as it starts."""
