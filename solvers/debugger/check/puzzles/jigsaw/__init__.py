"""The known mistakes, judges and hypotheses for the jigsaw puzzle."""
