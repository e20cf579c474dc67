"""The values of a recorded run at any step, and expressions on them."""
