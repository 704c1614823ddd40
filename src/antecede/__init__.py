"""English coreference resolution."""
