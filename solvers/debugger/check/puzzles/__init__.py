"""What a check knows of each puzzle."""
