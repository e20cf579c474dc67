"""From recorded variables to the layers of one picture."""
