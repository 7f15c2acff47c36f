"""Tries, word lists and word searches."""
