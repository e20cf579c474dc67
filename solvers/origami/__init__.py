"""Transparent Origami (2021 day 13): fold a sheet of dots until they spell a word."""
