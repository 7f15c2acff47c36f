"""Moves, positions and games."""
