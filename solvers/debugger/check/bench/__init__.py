"""Find out which turn or flip a user's expression or helper is, by trying it."""
