"""Tile sets, board layouts and rule sets."""
