"""Ge, Hale and Charniak's (1998) statistical pronoun resolver, after Baker-Malone and Christie's report."""
