import re
import warnings
from contextlib import suppress
from dataclasses import replace

import conllu
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_documents import annotated, chains, documents

from antecede.document import Document, Entity, Mention
from antecede.errors import InputError, InputWarning
from antecede.formats import dumps, read_documents, render
from antecede.scoring import conll_f1

pytestmark = pytest.mark.filterwarnings("error")
ANNOTATED = ["json", "jsonl", "conll", "conllu", "muc", "e2e", "penn"]
CORPORA = {
    "gum/ontogum/*": 237,
    "gum/full/*": 237,
    "gum/trees/*": 237,
    "gum/ontogum-conll/*": 30,
    "gum/raw/dev.jsonl": 30,
    "litbank/conll/*": 90,
    "gicoref/*.conll": 91,
    "winobias/*_conll": 396,
}


def squeezed(document):
    return "".join(document.text.split())


@pytest.mark.parametrize("format", ANNOTATED)
@settings(max_examples=40)
@given(data=st.data())
def test_documents_survive_every_format(read, format, data):
    originals = data.draw(st.lists(documents(crossing=format not in ("muc", "penn")), min_size=1, max_size=2))
    copies = read(dumps(originals, format), format)
    assert [(squeezed(each), chains(each)) for each in copies] == [
        (squeezed(e), chains(e)) for e in originals
    ]


@pytest.mark.parametrize("format", ["conll", "conllu", "e2e", "penn"])
@settings(max_examples=25)
@given(data=st.data())
def test_new_entities_replace_the_old_in_place(read, format, data):
    [original] = read(render(data.draw(documents()), format), format)
    changed = data.draw(annotated(original))
    [copy] = read(render(changed, format), format)
    assert (copy.text, copy.tokens, copy.trees) == (original.text, original.tokens, original.trees)
    assert chains(copy) == chains(changed)


@pytest.mark.parametrize("format", ["muc", "json", "jsonl"])
@given(text=st.text(st.characters(exclude_categories=()), max_size=30), data=st.data())
def test_any_text_and_offsets_survive_the_character_formats(read, format, text, data):
    text = f"x{text}y"
    start = data.draw(st.sampled_from([i for i, character in enumerate(text) if not character.isspace()]))
    document = Document(text, "a<b", (Entity((Mention(start, len(text), text[start:]),)),))
    [copy] = read(render(document, format), format)
    assert (copy.id, copy.text, copy.entities) == (document.id, text, document.entities)


@pytest.mark.parametrize("format", ANNOTATED)
def test_raw_text_is_cut_into_words_where_its_mentions_need_it(read, format):
    text = "The pro-Ada camp won.  Mr. X. He praised Ada."
    mentions = tuple(Mention(m.start(), m.end()) for m in re.finditer("Ada", text))
    document = Document(text, 1, (Entity(mentions), Entity((Mention(1, 3), Mention(17, 26)))))
    assert chains(*read(render(document, format), format)) == chains(document)


@pytest.mark.parametrize("format", ANNOTATED)
def test_an_empty_document_survives(read, format):
    assert [each.text for each in read(dumps([Document("", "a"), Document("Hi", "b")], format), format)] == [
        "",
        "Hi",
    ]


@pytest.mark.parametrize("format", ANNOTATED)
@settings(max_examples=60)
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused_but_never_crashes(read, format, data):
    content = dumps([data.draw(documents())], format)
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(content)))
        scrap = data.draw(st.sampled_from([*'()<>"\t\n\r #-.|*[]{}0,', "", "99", "null"]))
        content = content[:at] + scrap + content[at + data.draw(st.integers(0, 4)) :]
    with warnings.catch_warnings(action="ignore", category=InputWarning), suppress(InputError):
        for document in read(content, format):
            for mention in (mention for entity in document.entities for mention in entity.mentions):
                assert 0 <= mention.start < mention.end <= len(document.text)
            render(replace(document, entities=document.entities[1:]), format)


@pytest.mark.parametrize("pattern", CORPORA)
def test_every_corpus_file_round_trips(read, data_folder, pattern):
    """Every document goes through its own format's writer, and a few go through all the others."""
    count = 0
    for path in sorted(data_folder.glob(pattern)):
        for document in read_documents(path):
            own = document.origin.format if document.origin else "jsonl"
            # In another order the entities count as new, so the writer can't just copy the file.
            changed = replace(document, entities=document.entities[::-1])
            written = render(changed, own)
            if own == "conllu":
                assert without_coreference(written) == without_coreference(path.read_bytes().decode())
            if document.entities:
                assert chains(*read(written, own)) == chains(document)
            for format in ANNOTATED if count % 60 == 0 else ():
                [copy] = read(dumps([replace(document, origin=None)], format), format)
                assert (squeezed(copy), chains(copy)) == (squeezed(document), chains(document))
            count += 1
    assert count == CORPORA[pattern]


def without_coreference(content):
    content = re.sub(r"(?<=[\t|])(?:Entity|Bridge|SplitAnte)=[^|\n]*\|?", "", content)
    return content.replace("|\n", "\n").replace("\t\n", "\t_\n")


def test_conllu_gives_the_text_and_entities_of_the_raw_benchmark(data_folder):
    for raw in read_documents(data_folder / "gum/raw/dev.jsonl"):
        [document] = read_documents(data_folder / f"gum/ontogum/{raw.id}.conllu")
        assert document.text == raw.text
        assert conll_f1([raw], [document]) == 100


@given(document=documents(crossing=True))
@settings(max_examples=20)
def test_the_conllu_package_reads_what_we_write(document):
    forms = [word["form"] for sentence in conllu.parse(render(document, "conllu")) for word in sentence]
    assert forms == [document.text[token.start : token.end] for token in document.tokens]
