"""The learned evaluator: what a board offers, a small network over that, and the lessons that teach it."""
