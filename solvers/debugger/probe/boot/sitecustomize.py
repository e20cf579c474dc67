"""Start the probe. Python imports this file by itself, before it runs the user's program.

Any Python may get here, so this file uses only syntax that every version accepts.
"""

import os
import sys

if __name__ == "sitecustomize":
    _boot = os.path.dirname(__file__)
    sys.path.remove(_boot)
    _start = _plan = None
    if sys.hexversion >= 0x03080000 and "FLIPSTEP_PROBE" in os.environ:
        # `solvers` gets a name that no module of the user's can have, and its __init__ is not run.
        _package = sys.modules["flipstep solvers"] = type(sys)("flipstep solvers")
        _package.__path__ = [os.path.dirname(os.path.dirname(os.path.dirname(_boot)))]
        _start = __import__("flipstep solvers.debugger.probe.tasks.start", fromlist=["Plan"])
        _plan = _start.Plan(os.environ["FLIPSTEP_PROBE"], _boot)
        _start.start_guard(_plan)

    # Run the sitecustomize that this one hides: under the guard, but not as part of the program.
    _this_module = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError:
        sys.modules["sitecustomize"] = _this_module

    if _start:
        _start.start_task(_plan)
