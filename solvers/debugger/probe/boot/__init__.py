"""The folder that flipstep puts on PYTHONPATH, so that Python loads the probe as it starts."""
