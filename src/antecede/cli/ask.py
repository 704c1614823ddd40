"""`antecede ask`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from antecede.cli import options
from antecede.cli.inputs import Source, protect
from antecede.cli.messages import complain, printable
from antecede.cli.outputs import write_file, write_stream
from antecede.cli.records import Target, is_terminal, layout_of, record_line, target_for
from antecede.errors import InputError

if TYPE_CHECKING:
    from antecede.qa import Answer, Index
    from antecede.qa.questions import Question

_NO_MATCH = "No answer: nothing in the index matches this question."


class Ranker(StrEnum):
    default = "default"
    att = "att"


def ask(
    index: Annotated[Path, typer.Argument(metavar="INDEX", help="A file made by antecede index.")],
    question: Annotated[
        list[str] | None, typer.Argument(metavar="[QUESTION]", help="With none, ask at a prompt.")
    ] = None,
    questions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="JSON Lines, TREC topics, or one question a line.")
    ] = None,
    ranker: Annotated[
        Ranker, typer.Option(help="att is the algorithm of Morton's Table 7.")
    ] = Ranker.default,
    no_coref: Annotated[bool, typer.Option("--no-coref", help="Use the same ranker without chains.")] = False,
    evaluate: Annotated[
        bool, typer.Option("--evaluate", help="Score the --questions with and without coreference.")
    ] = False,
    patterns: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="TREC answer patterns to score with. Implies --evaluate."),
    ] = None,
    target: Annotated[
        Target | None,
        typer.Option("--to", help="[default: text, but jsonl for --questions in a pipe or file]"),
    ] = None,
    output: Annotated[str | None, typer.Option("--output", "-o", metavar="FILE", help="Write here.")] = None,
    resolver: options.ResolverName = "fast",
) -> None:
    """Answer questions from an index, with five passages of at most 250 bytes for each."""
    from antecede.qa import Index
    from antecede.qa.questions import Question

    evaluate = evaluate or patterns is not None
    if question and questions:
        raise InputError("give a question or --questions, not both")
    if evaluate and (questions is None or no_coref):
        raise InputError("scoring needs --questions, and runs with and without coreference by itself")
    path = None if output in (None, "-") else Path(output or ".")
    protect((Source(each, "") for each in (index, questions, patterns) if each), [path])
    for_machines = questions and not evaluate and not is_terminal(output)
    target = target or target_for(output) or (Target.jsonl if for_machines else Target.text)
    with Index(index) as opened:
        session = _Session(opened, ranker.value, not no_coref, target)
        if questions and evaluate:
            pieces = session.scored(session.read(questions), patterns, str(questions))
        elif questions:
            pieces = session.answered(session.read(questions), str(questions))
        elif question:
            asked = Question(None, " ".join(question))
            pieces = iter([session.rendered(asked, session.answers(asked), titled=False)])
        else:
            pieces = session.prompted(resolver)
        joined = (layout_of(target).join or iter)(pieces)
        write_file(path, joined) if path else write_stream(None, joined)
    if session.failures:
        raise typer.Exit(1)


class _Session:
    def __init__(self, index: Index, ranker: str, coref: bool, target: Target) -> None:
        self._index, self._ranker, self._coref, self._target = index, ranker, coref, target
        self.failures = 0

    def read(self, path: Path) -> Iterator[Question]:
        from antecede.qa.questions import read_questions

        for question in read_questions(path):
            if isinstance(question, InputError):
                self._fail(question)
            else:
                yield question

    def answers(self, question: Question) -> list[Answer]:
        return self._index.ask(question.text, ranker=self._ranker, coref=self._coref)

    def answered(self, questions: Iterable[Question], source: str) -> Iterator[str]:
        for question in questions:
            try:
                yield self.rendered(question, self.answers(question), titled=True)
            except InputError as error:
                if error.source:
                    raise
                self._fail(f"{source}: question {question.id}: {error}")

    def scored(self, questions: Iterable[Question], patterns: Path | None, source: str) -> Iterator[str]:
        from antecede.qa.evaluation import compare
        from antecede.qa.questions import read_patterns

        given = read_patterns(patterns) if patterns else {}
        keyed = [replace(each, patterns=each.patterns + given.get(str(each.id), ())) for each in questions]
        scorable = [each for each in keyed if each.answers or each.patterns]
        if not scorable:
            raise InputError('no question has "answers" or a pattern to be scored by', source)
        result, skipped = compare(self._index, scorable, self._ranker), len(keyed) - len(scorable)
        if self._target != Target.text:
            yield record_line({"ranker": self._ranker, **asdict(result), "skipped": skipped}, {})
            return
        yield f"questions            {result.questions} scored, {skipped} without an answer to score by\n"
        yield f"MRR with chains      {result.with_coref:.1f}\n"
        yield f"MRR without chains   {result.without_coref:.1f}\n"
        yield f"p, paired            {result.p_value:.4f}\n"

    def prompted(self, resolver: str) -> Iterator[str]:
        from antecede.qa import Conversation
        from antecede.qa.questions import Question
        from antecede.resolvers import load

        conversation = Conversation(self._index, load(resolver), ranker=self._ranker, coref=self._coref)
        for turn, line in enumerate(_typed_lines(), 1):
            try:
                reply = conversation.ask(line)
            except InputError as error:
                self._fail(error)
                continue
            asked = Question(turn, reply.question, extra={"question": reply.question})
            yield self.rendered(asked, reply.answers, titled=reply.question != line or not sys.stdin.isatty())

    def rendered(self, question: Question, answers: list[Answer], titled: bool) -> str:
        if self._target != Target.text:
            return record_line(
                {"id": question.id, "answers": [asdict(each) for each in answers]}, question.extra
            )
        lines = [question.text] if titled else []
        for rank, answer in enumerate(answers, 1):
            lines.append(f"{rank}. {' '.join(answer.text.split())}")
            lines.append(f"   {answer.document} {answer.start}-{answer.end}")
        return printable("\n".join(lines + ([] if answers else [_NO_MATCH])) + ("\n\n" if titled else "\n"))

    def _fail(self, problem: object) -> None:
        complain(problem)
        self.failures += 1


def _typed_lines() -> Iterator[str]:
    from antecede.formats import read_lines

    if not sys.stdin.isatty():
        yield from filter(None, map(str.strip, read_lines("-")))
        return
    with suppress(ImportError):
        import readline  # noqa: F401  (gives input() editing and history)
    print("Ask a question. Ctrl-D ends.", file=sys.stderr)
    with suppress(EOFError):
        while True:
            if line := input("? " if sys.stdout.isatty() else "").strip():
                yield line
    print(file=sys.stderr)
