"""Transparent Origami: fold a sheet of dots until they spell a word."""
