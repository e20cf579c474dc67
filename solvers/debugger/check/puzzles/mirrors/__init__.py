"""What can go wrong in a user's search for mirrors."""
