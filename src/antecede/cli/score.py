"""`antecede score`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from antecede.cli import options, reports
from antecede.errors import InputError


def score(
    key: Annotated[Path, typer.Argument(metavar="KEY", help="The right answers: a file or a folder.")],
    response: Annotated[
        Path, typer.Argument(metavar="RESPONSE", help="The answers to score; - is standard input.")
    ],
    source_format: options.From = None,
    target_format: reports.To = None,
    output: reports.Output = None,
    match: reports.Match = "exact",
    singletons: reports.Singletons = False,
    blanc: Annotated[
        Literal["conll", "corefud"] | None,
        typer.Option("--blanc", help="Whose BLANC to follow.  [default: corefud for a CoNLL-U key]"),
    ] = None,
    per_document: reports.PerDocument = False,
    against: Annotated[
        Path | None,
        typer.Option("--against", metavar="RESPONSE", help="Compare with this one by a paired bootstrap."),
    ] = None,
    samples: Annotated[
        int, typer.Option("--samples", metavar="N", min=100, help="Of the bootstrap.")
    ] = 10_000,
    seed: Annotated[int, typer.Option("--seed", metavar="N", min=0, help="Of the bootstrap.")] = 0,
) -> None:
    """Score a response against a key: MUC, B-cubed, CEAF, BLANC, LEA and the CoNLL average."""
    from antecede import scoring

    sources = [reports.annotated_sources(path, source_format) for path in (key, response, against) if path]
    inputs = [source for group in sources for source in group]
    keys, responses, *others = map(reports.read_annotated, sources)
    reports.require_entities(keys, key)
    settings = scoring.Settings(
        match, singletons, blanc or ("corefud" if inputs[0].format == "conllu" else "conll")
    )
    target = reports.target_for(target_format, output)
    if target == "html":
        from antecede.display.html import render_page

        if against:
            raise InputError("a page shows one response: leave out --against, or use --to text or json")
        return reports.deliver([render_page(responses, keys, settings)], output, inputs)

    report = scoring.score(keys, responses, settings)
    record, tables = report.to_record(per_document), list(reports.score_tables(report, per_document))
    for other in others:
        rival = scoring.score(keys, other, settings)
        result = scoring.paired_bootstrap(report, rival, samples, seed)
        record["against"] = rival.total.to_record() | asdict(result)
        tables.append(
            f"Against {against} (CoNLL {rival.total.conll:.2f}): {result.difference:+.2f}, "
            f"95% interval {result.low:+.2f} to {result.high:+.2f}, p = {result.p_value:.2g}\n"
            f"Paired bootstrap over documents, two-sided, {samples:,} samples, seed {seed}"
        )
    reports.deliver(reports.as_json(record) if target == "json" else reports.as_text(tables), output, inputs)
