"""Everything that imports Textual: the screens, the canvas, the keys and the driver."""
