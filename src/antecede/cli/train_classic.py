"""`antecede train hobbs`, `ge` and `morton`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from antecede.cli import options
from antecede.errors import InputError

if TYPE_CHECKING:
    from antecede.document import Document

Corpus = Annotated[
    list[Path], typer.Argument(metavar="CORPUS...", help="Labelled files, or folders of them.")
]
Destination = Annotated[
    Path, typer.Option("--output", "-o", metavar="FOLDER", help="Where to write the model.")
]
Ids = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Train only on the documents listed here, one id a line.")
]
Trees = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Take each document's trees from ID.ptb here, and don't parse it."),
]


def hobbs(
    counts: Annotated[Path, typer.Argument(metavar="FOLDER", help="gender.*.gz and gendered_words.json.")],
    output: Destination,
) -> None:
    """Build the lexicon of genders that Hobbs's agreement test uses."""
    from antecede.resolvers.classic.storage import check_destination, write_model
    from antecede.training.classic.genders import learn_genders

    check_destination(output, "hobbs")
    write_model(output, "hobbs", learn_genders(counts))
    print(f"Wrote {output}")


def ge(
    corpus: Corpus,
    output: Destination,
    ids: Ids = None,
    dev_ids: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Hold these documents out, and choose the factors on them."),
    ] = None,
    unlabelled: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="PATH", help="Text to learn genders from. [default: the corpus, without labels]"
        ),
    ] = None,
    trees: Trees = None,
    source_format: options.From = None,
    threads: options.Threads = None,
) -> None:
    """Count the tables of Ge's pronoun resolver."""
    from antecede.resolvers.classic.storage import check_destination, write_model
    from antecede.training.classic.corpus import parsed, read_ids
    from antecede.training.classic.ge import Labelled, choose_factors, count_unlabelled, train_ge

    check_destination(output, "ge")
    held_out = set(read_ids(dev_ids)) if dev_ids else set()
    chosen = (each for each in _read(corpus, source_format, ids) if str(each.id) not in held_out)
    documents = list(parsed(chosen, trees, threads))
    dev = [*map(Labelled, parsed(_read(corpus, source_format, dev_ids), trees, threads))] if dev_ids else []
    texts = parsed(_read(unlabelled, None, None), None, threads) if unlabelled else documents
    train = [*map(Labelled, documents)]
    model = train_ge(train, count_unlabelled(texts))
    model = replace(model, factors=choose_factors(model, train, dev))
    write_model(output, "ge", model.tables(), documents=len(documents))
    print(f"Wrote {output}, from {len(documents)} documents, with the factors {', '.join(model.factors)}")


def morton(
    corpus: Corpus,
    output: Destination,
    ids: Ids = None,
    extra: Annotated[
        list[Path] | None,
        typer.Option(metavar="CORPUS", help="Learn appositives and entity types from this corpus instead."),
    ] = None,
    trees: Trees = None,
    source_format: options.From = None,
    threads: options.Threads = None,
) -> None:
    """Train Morton's maximum-entropy models, both as published and as extended."""
    from antecede.resolvers.classic.storage import check_destination, write_model
    from antecede.training.classic.corpus import parsed
    from antecede.training.classic.morton import train_morton

    check_destination(output, "morton")
    documents = list(parsed(_read(corpus, source_format, ids), trees, threads))
    others = list(parsed(_read(extra, source_format, ids), trees, threads, documents)) if extra else []
    write_model(output, "morton", train_morton(documents, others), documents=len(documents))
    print(f"Wrote {output}, from {len(documents)} documents")


def _read(paths: list[Path], source_format: str | None, ids: Path | None) -> Iterator[Document]:
    from antecede.cli.inputs import find_sources
    from antecede.formats import read_documents
    from antecede.training.classic.corpus import read_ids

    wanted = set(read_ids(ids)) if ids else None
    found = set()
    for source in find_sources(paths, source_format):
        for document in read_documents(source.path or "-", source.format):
            if wanted is None or str(document.id) in wanted:
                found.add(str(document.id))
                yield document
    if wanted and (missing := sorted(wanted - found)):
        raise InputError(f"the corpus has no document {missing[0]!r}", str(ids))
