"""Training. Only this package imports torch."""
