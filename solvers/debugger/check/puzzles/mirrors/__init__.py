"""The known mistakes, judges and hypotheses for the mirrors puzzle."""
