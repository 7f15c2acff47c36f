"""The parts of training: each kind of evidence, how it is fitted, and the checkpoint."""
