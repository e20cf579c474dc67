"""Python expressions, evaluated on recorded values."""
