"""`antecede evaluate`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict, astuple, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from antecede.cli import options, reports
from antecede.cli.inputs import Source, protect
from antecede.cli.progress import ProgressBar
from antecede.errors import InputError

if TYPE_CHECKING:
    from antecede.document import Document

    Resolve = Callable[[Sequence[Document]], list[Document]]

_CHALLENGES = ("gap", "winobias")


def evaluate(
    gold: Annotated[
        list[Path],
        typer.Argument(
            metavar="GOLD...", help="Annotated files or folders, GAP's tables or WinoBias's sentences."
        ),
    ],
    resolver: options.ResolverName = "fast",
    response: Annotated[
        Path | None,
        typer.Option("--response", metavar="PATH", help="Analyse these answers; run no resolver."),
    ] = None,
    source_format: options.From = None,
    target_format: reports.To = None,
    output: reports.Output = None,
    ids: Annotated[
        Path | None, typer.Option("--ids", metavar="FILE", help="Only the documents listed here, one a line.")
    ] = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="Hide the gold tokens, sentences, speakers and trees.")
    ] = False,
    gold_mentions: Annotated[
        bool, typer.Option("--gold-mentions", help="Give the resolver the key's mentions.")
    ] = False,
    match: reports.Match = "exact",
    singletons: reports.Singletons = False,
    per_document: reports.PerDocument = False,
    examples: Annotated[
        int, typer.Option("--examples", metavar="N", min=0, help="Of each kind of error.")
    ] = 3,
    min_confidence: options.MinConfidence = 0.0,
    threads: options.Threads = None,
) -> None:
    """Run a resolver on labelled files, score it, and analyse its errors."""
    from antecede import evaluation
    from antecede.formats import FORMAT_VERSION
    from antecede.scoring import Settings

    target = reports.target_for(target_format, output)
    sources = [source for path in gold for source in _sources(path, source_format)]
    answers = reports.annotated_sources(response, source_format) if response else []
    inputs = [*sources, *answers, *([Source(ids, "text")] if ids else [])]
    protect(inputs, [output])
    challenges = [source for source in sources if source.format in _CHALLENGES]
    if challenges and (response or ids or gold_mentions or target == "html"):
        raise InputError("GAP and WinoBias don't go with --response, --ids, --gold-mentions or --to html")
    resolve = _resolving(resolver, threads, min_confidence)
    record: dict[str, Any] = {"response": str(response)} if response else {"resolver": resolver}
    if min_confidence and not response:
        record["min_confidence"] = min_confidence
    tables: list[str] = []

    if corpus := [source for source in sources if source.format not in _CHALLENGES]:
        keys = _listed(reports.read_annotated(corpus), ids)
        reports.require_entities(keys, gold[0])
        if response:
            responses = _listed(reports.read_annotated(answers), ids)
        else:
            questions = [_question(key, raw, gold_mentions) for key in keys]
            record["given"] = _given(questions)
            responses = resolve(questions)
        settings = Settings(match, singletons)
        if target == "html":
            from antecede.display.html import render_page

            return reports.deliver([render_page(responses, keys, settings)], output, inputs)
        result = evaluation.evaluate(keys, responses, settings, examples)
        tables += reports.evaluation_tables(result, per_document)
        figures = result.to_record(per_document)
    else:
        figures = {"antecede_format": FORMAT_VERSION}
    heading = "\n".join(f"{name.replace('_', ' ').capitalize()}: {value}" for name, value in record.items())
    tables += _run_challenges(challenges, resolve, figures)
    pieces = reports.as_json(record | figures) if target == "json" else reports.as_text([heading, *tables])
    reports.deliver(pieces, output, inputs)


def _challenge_of(path: Path) -> str | None:
    name = path.name.lower().removesuffix(".gz")
    return "gap" if name.endswith(".tsv") else "winobias" if "stereotyped_type" in name else None


def _sources(path: Path, source_format: str | None) -> list[Source]:
    if source_format is None or source_format in _CHALLENGES:
        files = sorted(path.iterdir()) if path.is_dir() else [path]
        found = [Source(file, kind) for file in files if (kind := _challenge_of(file))]
        if source_format:
            return [Source(each.path, source_format) for each in found] or [Source(path, source_format)]
        if found:
            return found
    return reports.annotated_sources(path, source_format)


def _listed(documents: list[Document], ids: Path | None) -> list[Document]:
    from antecede.formats import read_lines

    if ids is None:
        return documents
    wanted = {line.strip() for line in read_lines(ids)} - {""}
    if missing := wanted - {str(document.id) for document in documents}:
        raise InputError(f"no document has the id {min(missing)!r}", str(ids))
    return [document for document in documents if str(document.id) in wanted]


def _question(key: Document, raw: bool, gold_mentions: bool) -> Document:
    """What the resolver may see of the key."""
    from antecede.document import Document, Mention

    question = (
        Document(key.text, key.id) if raw else replace(key, entities=(), links=(), extra={}, origin=None)
    )
    if not gold_mentions:
        return question
    spans = sorted({mention.span for entity in key.entities for mention in entity.mentions})
    return replace(question, mentions=tuple(Mention(start, end, key.text[start:end]) for start, end in spans))


def _given(questions: Sequence[Document]) -> str:
    layers = ("tokens", "sentences", "speakers", "trees", "mentions")
    given = [layer for layer in layers if any(getattr(question, layer) for question in questions)]
    if any(token.tag for question in questions for token in question.tokens):
        given.insert(1, "tags")
    return "gold " + ", ".join(given) if given else "raw text"


def _resolving(name: str, threads: int | None, min_confidence: float) -> Resolve:
    """The resolver is loaded when it is first needed, so that bad input is reported at once."""

    @cache
    def loaded() -> Any:
        from antecede.resolvers import load

        return load(name, threads=threads, min_confidence=min_confidence)

    def resolve(documents: Sequence[Document]) -> list[Document]:
        resolver = loaded()
        progress = ProgressBar(sum(len(document.text) for document in documents))
        responses = []
        try:
            for document in resolver.resolve_many(documents):
                responses.append(document)
                progress.advance(len(document.text), 1)
        finally:
            progress.stop()
        return responses

    return resolve


def _run_challenges(sources: Sequence[Source], resolve: Resolve, figures: dict[str, Any]) -> list[str]:
    """Adds each file's scores to `figures`, and gives the tables."""
    from antecede.document import Document
    from antecede.evaluation import score_gap, score_winobias
    from antecede.formats import read_gap, read_winobias

    rows: dict[str, list[Sequence[object]]] = {}
    for source in sources:
        result: Any
        if source.format == "gap":
            if not (table := list(read_gap(source.name))):
                raise InputError("the table has no rows", source.name)
            result = score_gap(table, resolve([Document(row.text, row.id) for row in table]))
        else:
            if not (keys := list(read_winobias(source.name))):
                raise InputError("the file has no sentences", source.name)
            result = score_winobias(keys, resolve([Document(key.text, key.id) for key in keys]))
        figures.setdefault(source.format, []).append({"file": source.name, **asdict(result)})
        rows.setdefault(source.format, []).append([Path(source.name).name, *astuple(result)])
    headers = {
        "gap": ["GAP", "Rows", "Recall", "Precision", "F1", "Masculine", "Feminine", "Bias"],
        "winobias": ["WinoBias", "Sentences", "Accuracy", "CoNLL"],
    }
    return [reports.table(headers[kind], cells) for kind, cells in rows.items()]
