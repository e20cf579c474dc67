"""Compare what a program's spans of code give with what a true solve has there, or replace it."""
