"""The words for a report. Nothing else in `check` reads them."""
