"""Training for `hobbs`, `ge` and `morton`, and their papers' experiments. None of it needs torch."""
