"""What can go wrong in a user's jigsaw."""
