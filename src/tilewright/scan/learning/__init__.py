"""Fitting the networks of the reader. Run it as `python -m tilewright.scan.learning`."""
