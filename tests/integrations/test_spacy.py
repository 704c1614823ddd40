import pytest

import antecede

spacy = pytest.importorskip("spacy")

TEXTS = ["Ada met Tom. She lent him her notes.", "", "The dog barked because it was hungry."]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("antecede")
    return nlp


def clusters(doc):
    return {
        key: (group.attrs["name"], [(span.start_char, span.end_char) for span in group])
        for key, group in doc.spans.items()
    }


def expected(text):
    return {
        f"coref_clusters_{number}": (entity.name, [mention.span for mention in entity.mentions])
        for number, entity in enumerate(antecede.resolve(text).entities, 1)
    }


def test_one_text_and_a_batch_agree_with_the_library(nlp):
    assert clusters(nlp(TEXTS[0])) == expected(TEXTS[0]) != {}
    assert list(map(clusters, nlp.pipe(TEXTS, batch_size=2))) == list(map(expected, TEXTS))


def test_clusters_survive_docbin(nlp):
    data = spacy.tokens.DocBin(docs=[nlp(TEXTS[0])]).to_bytes()
    (doc,) = spacy.tokens.DocBin().from_bytes(data).get_docs(spacy.blank("en").vocab)
    assert clusters(doc) == expected(TEXTS[0])


def test_a_second_pass_replaces_its_own_groups_only(nlp):
    doc = nlp.make_doc("Rain fell.")
    doc.spans["coref_clusters_7"] = doc.spans["mine"] = [doc[:1]]
    assert list(nlp(doc).spans) == ["mine"]


def test_a_saved_pipeline_keeps_its_settings(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("antecede", config={"hints": [{"name": "Kestrel", "aliases": ["K2"]}], "prefix": "chain"})
    nlp.to_disk(tmp_path)
    assert clusters(spacy.load(tmp_path)("K2 is K2."))["chain_1"] == ("Kestrel", [(0, 2), (6, 8)])


def test_several_processes(nlp):
    assert list(map(clusters, nlp.pipe(TEXTS, n_process=2, batch_size=1))) == list(map(expected, TEXTS))
