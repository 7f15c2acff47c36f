"""Judging moves: equity, simulation, endgames, inference and players."""
