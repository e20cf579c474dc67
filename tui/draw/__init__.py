"""Pictures as data, and how they become coloured characters.

A `Picture` (layers.py) is seen through a `Lens` (sight.py), which gives a `Raster` of pixels
(raster.py). That is drawn on `Cells` (cells.py) as half blocks or braille (glyphs.py). All of them
hold a `Role` (roles.py) where a colour would be, until a `Palette` (palette.py) is applied.
"""

MADE_BY = "Made by flipstep"  # marks an image as an export, which a later export may replace
