"""Keep the runs that flipstep starts by itself off the network and out of the user's files."""
