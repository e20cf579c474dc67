"""The demo: a tour that plays by itself."""
