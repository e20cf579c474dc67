"""One HTML page: the steps and their pictures as data, with the script that shows them."""
