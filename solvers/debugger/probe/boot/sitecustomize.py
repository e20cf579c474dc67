"""Loads the probe as Python starts, under a name that no program of the user's can have."""

import os
import sys

if __name__ == "sitecustomize":
    _boot = os.path.dirname(__file__)
    sys.path.remove(_boot)
    _package = sys.modules["flipstep probe"] = type(sys)("flipstep probe")
    _package.__path__ = [os.path.dirname(_boot)]
    _ours = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")  # the one that ours took the place of
    except ImportError:
        sys.modules["sitecustomize"] = _ours
    if sys.hexversion >= 0x03090000:
        __import__("flipstep probe.start", fromlist=["install"]).install(_boot)
