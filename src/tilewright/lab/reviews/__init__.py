"""Reviewing recorded games: judging each turn, adding up, and showing it as text, CSV or a page."""
