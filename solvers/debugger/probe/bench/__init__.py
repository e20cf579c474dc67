"""Call a user's helper on sample grids, and write down what it gave. Nothing is named here."""
