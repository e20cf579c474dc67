"""The known mistakes, judges and hypotheses for the origami puzzle."""
