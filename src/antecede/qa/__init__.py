"""Question answering over resolved documents, after Morton (2000), section 3."""

from antecede.qa.answers import Answer
from antecede.qa.conversation import Conversation
from antecede.qa.index import Index

__all__ = ["Answer", "Conversation", "Index"]
