"""What the tests of the page share: its screens, and ways to read it."""

import base64
import io

import numpy as np
from PIL import Image

from tests.support import recording_of

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {
        "viewport": {"width": 390, "height": 844},
        "device_scale_factor": 2,
        "has_touch": True,
    },
}


def number(page):
    return int(page.inner_text("#count").removeprefix("Step ").split("/")[0])


def pixels(page):
    address = page.evaluate("document.querySelector('canvas').toDataURL()")
    image = Image.open(io.BytesIO(base64.b64decode(address.split(",")[1])))
    return np.asarray(image.convert("RGB"))


def nth(name, kind, n=0):
    return [at for at, step in enumerate(recording_of(name).trace.steps) if step.kind == kind][n]
