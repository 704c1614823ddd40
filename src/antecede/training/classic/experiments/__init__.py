"""The experiments of both papers, redone on GUM's own coreference layer and its Penn trees."""
