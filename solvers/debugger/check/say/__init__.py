"""Put a `Report` into words. It starts in `report.py`."""
