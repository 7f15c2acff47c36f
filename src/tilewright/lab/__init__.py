"""Batches of seeded jobs: self-play, matches, training and review."""
