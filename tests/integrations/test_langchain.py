import asyncio
from pathlib import Path

import pytest

import antecede
from antecede.rewriting import chunk

pytest.importorskip("langchain_core")

from langchain_core.documents import Document
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.vectorstores import InMemoryVectorStore

from antecede.integrations.langchain import CoreferenceRewriter, CoreferenceSplitter

STORY = (Path(__file__).parents[2] / "examples" / "lighthouse.txt").read_text(encoding="utf-8")


def test_the_rewriter_gives_copies():
    original = Document(STORY, id="story", metadata={"tags": ["sea"]})
    (copy,) = asyncio.run(CoreferenceRewriter(style="morton").atransform_documents([original]))
    assert copy.page_content == antecede.resolve(STORY).rewrite(style="morton").text != STORY
    assert (copy.id, copy.metadata, original.page_content) == ("story", {"tags": ["sea"]}, STORY)
    assert copy.metadata["tags"] is not original.metadata["tags"]


def test_the_splitter_feeds_a_vector_store():
    splitter = CoreferenceSplitter(200)
    pieces = splitter.transform_documents([Document(STORY, metadata={"source": "story"})])
    expected = chunk(antecede.resolve(STORY), 200)
    assert (
        [piece.page_content for piece in pieces] == splitter.split_text(STORY) == [c.text for c in expected]
    )
    store = InMemoryVectorStore.from_documents(pieces, DeterministicFakeEmbedding(size=16))
    assert store.similarity_search(expected[1].text, k=1)[0].metadata == {
        "source": "story",
        "start_index": expected[1].start,
        "end_index": expected[1].end,
        "entities": "; ".join(expected[1].entities),
    }
