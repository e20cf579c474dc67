"""One scene for each puzzle, and one for any grid."""
