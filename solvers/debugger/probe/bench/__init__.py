"""Call a user's helper on sample grids, and report the results. `check/bench/` judges them."""
