"""What runs inside the user's interpreter: the standard library only, from Python 3.9.

It imports little, since every import is time that the user's program does not take alone.
"""
