import pickle
from pathlib import Path

import pytest

import antecede
from antecede.rewriting import chunk

pytest.importorskip("llama_index.core")

from llama_index.core import Document
from llama_index.core.ingestion import IngestionPipeline

from antecede.integrations.llamaindex import CoreferenceRewriter, CoreferenceSplitter

STORY = (Path(__file__).parents[2] / "examples" / "lighthouse.txt").read_text(encoding="utf-8")


def run(transformation, document):
    return IngestionPipeline(transformations=[transformation]).run(documents=[document])


def test_the_rewriter_gives_copies():
    original = Document(text=STORY, id_="story", embedding=[1.0])
    (copy,) = run(CoreferenceRewriter(style="morton"), original)
    assert copy.text == antecede.resolve(STORY).rewrite(style="morton").text != STORY
    assert (copy.id_, copy.embedding, original.text) == ("story", None, STORY)


def test_the_splitter_gives_linked_nodes_with_source_offsets():
    nodes = run(
        CoreferenceSplitter(chunk_size=200), Document(text=STORY, id_="story", metadata={"year": 1931})
    )
    assert [(node.text, node.start_char_idx, node.end_char_idx, node.metadata) for node in nodes] == [
        (piece.text, piece.start, piece.end, {"year": 1931, "entities": "; ".join(piece.entities)})
        for piece in chunk(antecede.resolve(STORY), 200)
    ]
    assert (nodes[1].ref_doc_id, nodes[1].prev_node.node_id) == ("story", nodes[0].node_id)


def test_hints_survive_the_trip_to_a_worker():
    splitter = pickle.loads(pickle.dumps(CoreferenceSplitter(hints=[{"name": "Kestrel", "aliases": ["K2"]}])))
    (node,) = run(splitter, Document(text="K2 sold well, and K2 broke."))
    assert node.metadata["entities"] == "Kestrel"
