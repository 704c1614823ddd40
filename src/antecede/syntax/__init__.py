"""Sentences, tokens, tags, trees and heads."""
