"""Pictures as data, and how they become coloured characters. Nothing here knows a puzzle."""

MADE_BY = "Made by flipstep"  # marks an image as an export, which a later export may replace
