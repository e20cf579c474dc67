"""Pictures as data, and how they become coloured characters. Nothing here knows a puzzle."""
