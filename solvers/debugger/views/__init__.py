"""Views: lists of named values that say what to draw, and the one way to draw them.

A view may be yielded, printed as JSON, given to `--show`, written in a comment, or proposed.
`spec.py` parses its text, `evaluator.py` works out its values at a step, and `composer.py` makes
those into layers, going only by their shapes.
"""
