"""Compiled hot loops over flat arrays. Nothing here checks bounds: callers validate first."""
