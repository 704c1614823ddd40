"""Text in which each sentence, or each chunk, says who it is about."""

from antecede.rewriting.chunks import CHUNK_SIZE, Chunk, chunk
from antecede.rewriting.edits import Edit, Rewrite
from antecede.rewriting.referents import MIN_CONFIDENCE
from antecede.rewriting.rewriter import Style, rewrite

__all__ = ["CHUNK_SIZE", "MIN_CONFIDENCE", "Chunk", "Edit", "Rewrite", "Style", "chunk", "rewrite"]
