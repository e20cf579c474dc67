"""What can go wrong in a user's folding."""
