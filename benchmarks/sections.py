"""Each section measures one thing, and gives the Markdown table that docs/benchmarks.md holds."""

import os
import platform
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from processes import ANTECEDE, HERE, Usage, family_megabytes, measure, report_of
from workloads import BOOKS, Workload, Workloads

Rows = Iterator[list[str]]


@dataclass
class Bench:
    workloads: Workloads
    folder: Path
    baseline: tuple[Path, Path] | None  # its Python and its script
    resolvers: list[str]
    full: bool

    def command(self, workload: Workload, *options: object, name: str = "resolve", threads: int = 1) -> Usage:
        if name == "index":
            (self.folder / "index").unlink(missing_ok=True)
            options = ("--output", self.folder / "index")
        return measure(ANTECEDE, name, workload.path, "--threads", threads, *options, output=self.results)

    @property
    def results(self) -> Path:
        return self.folder / "results.jsonl"

    def start_up(self, *options: object, name: str = "resolve", trials: int = 3) -> float:
        """From the process's start to its end, on one sentence."""
        return median(
            self.command(self.workloads.sentence(), *options, name=name).seconds for _ in range(trials)
        )

    def baseline_seconds(self, *workloads: Workload) -> list[float]:
        assert self.baseline
        python, script = self.baseline
        paths = (workload.path for workload in workloads)
        reports = report_of("in_baseline.py", script, self.folder / "weights", *paths, python=python)
        return [report["seconds"] for report in reports]


def rate(workload: Workload, seconds: float) -> str:
    return f"{workload.words / seconds:,.0f}"


def machine(bench: Bench) -> Rows:
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    yield ["Processor", "Cores", "Python", "ONNX Runtime"]
    cores = str(len(os.sched_getaffinity(0)))
    family = re.search(r"cpu family\s*: (.*)", Path("/proc/cpuinfo").read_text())
    yield [
        f"{processor[1]}, family {family[1]}" if processor and family else platform.machine(),
        cores,
        platform.python_version(),
        version("onnxruntime"),
    ]


def resolvers(bench: Bench) -> Rows:
    test = bench.workloads.test_file()
    yield ["", "Words a second", "Times F-coref", "With start-up counted", "Start-up, s", "Peak memory, MB"]
    # Turns are taken and the quickest run of each counts, since a shared machine's speed drifts.
    baseline_runs, runs = [], {name: [] for name in bench.resolvers}
    for _ in range(3):
        baseline_runs += bench.baseline_seconds(test) if bench.baseline else []
        for name, usages in runs.items():
            usages.append(bench.command(test, "--resolver", name))
    theirs = min(baseline_runs, default=None)
    if bench.baseline:
        whole = measure(
            *bench.baseline, bench.workloads.sentence().path, "--weights", bench.folder / "weights"
        )
        yield [
            "F-coref",
            rate(test, theirs),
            "1",
            "",
            f"{whole.seconds:.2f}",
            f"{whole.megabytes:,.0f} or more",
        ]
    for name in bench.resolvers:
        start_up = bench.start_up("--resolver", name)
        usage = min(runs[name], key=lambda each: each.seconds)
        seconds = usage.seconds - start_up
        times = [f"{theirs / each:.1f}" if theirs else "" for each in (seconds, usage.seconds)]
        yield [f"`{name}`", rate(test, seconds), *times, f"{start_up:.2f}", f"{usage.megabytes:,.0f}"]


def interfaces(bench: Bench) -> Rows:
    texts = bench.workloads
    sentence = texts.sentence()
    records, articles, novel = (10_000, 200, 1.0) if bench.full else (800, 20, 0.06)
    loads = [texts.records(records), texts.articles(articles), texts.novel(share=novel)]
    sizes = [
        f"{loads[0].documents:,} records",
        f"{loads[1].documents} articles",
        f"{loads[2].words:,} words of a novel",
    ]
    yield ["", "One sentence, ms", *sizes]
    if bench.baseline:
        samples = [texts.records(150), texts.articles(4), texts.novel(share=0.01)]
        first, *rest = bench.baseline_seconds(sentence, *samples)
        yield ["F-coref, on samples", f"{first * 1000:,.1f}", *map(rate, samples, rest)]
    one, *reports = report_of("in_python.py", sentence.path, *(load.path for load in loads))
    for name in one:
        yield [name, f"{one[name] * 1000:,.1f}", *map(rate, loads, (report[name] for report in reports))]
    shares = (report["All networks alone"] / report["Python: resolve"] for report in (one, *reports))
    yield ["Share of resolve in the networks", *(f"{share:.0%}" for share in shares)]
    for name in ("resolve", "rewrite", "chunk", "index"):
        start_up = bench.start_up(name=name)
        rates = (rate(load, bench.command(load, name=name).seconds - start_up) for load in loads)
        yield [f"Command: {name}", f"{start_up * 1000:,.0f} with start-up", *rates]


def corpora(bench: Bench) -> Rows:
    articles, records = bench.workloads.articles(200), bench.workloads.records(10_000)
    start_up = bench.start_up()
    yield ["", "Words a second", "Compared with"]
    one = bench.command(articles).seconds - start_up
    yield [f"{articles.documents} articles, one core", rate(articles, one), ""]
    short = bench.command(records).seconds - start_up
    share = records.words / short / (articles.words / one)
    yield [f"{records.documents:,} records, one core", rate(records, short), f"{share:.0%} of articles"]
    two = bench.command(articles, threads=2).seconds - start_up
    whole = (one + start_up) / (two + start_up)
    scaling = f"{one / two:.2f} times one core ({whole:.2f} with start-up)"
    yield ["Articles, two cores", rate(articles, two), scaling]
    if find_spec("pyspark"):
        yield from _on_spark(bench, articles, two)


def _on_spark(bench: Bench, articles: Workload, command_seconds: float) -> Rows:
    texts = bench.workloads
    others = {"Records": texts.records(10_000 if bench.full else 4000)}
    if bench.full:
        others["A novel"] = texts.novel()
    paths = (load.path for load in (articles, texts.sentence(), *others.values()))
    spark = report_of("in_spark.py", bench.results, *paths)
    whole, launch, *rest = spark["seconds"]
    steady = whole - launch
    shares = f"{command_seconds / steady:.0%} of the command ({command_seconds / whole:.0%} with the launch)"
    same = "identical results" if spark["identical"] else "DIFFERENT results"
    yield ["Articles, Spark", rate(articles, steady), f"{shares}, {same}"]
    for (name, load), seconds in zip(others.items(), rest, strict=True):
        yield [f"{name}, Spark", rate(load, seconds - launch), ""]
    yield ["One sentence, Spark", "", f"{launch:.2f} s, the launch of a job"]
    yield ["A billion words, Spark", "", f"{steady * 2 / articles.words * 1e9 / 3600:.0f} core-hours"]


def novels(bench: Bench) -> Rows:
    yield [
        "",
        "Words",
        "Seconds",
        "Times its first tenth",
        "Peak memory, MB",
        "In one entity",
        "Spouses apart",
    ]
    start_up = bench.start_up()
    for title in BOOKS:
        tenth = bench.command(bench.workloads.novel(title, 0.1)).seconds - start_up
        book = bench.workloads.novel(title)
        usage = bench.command(book)
        seconds = usage.seconds - start_up
        found = report_of("characters.py", bench.results)
        names = ", ".join(f"{name} {share:.0%}" for name, share in found["names"].items())
        merged = [surname for surname, apart in found["apart"].items() if not apart]
        couples = f"{len(found['apart']) - len(merged)} of {len(found['apart'])}"
        figures = [f"{book.words:,}", f"{seconds:.1f}", f"{seconds / tenth:.1f}", f"{usage.megabytes:,.0f}"]
        yield [f"*{title}*", *figures, names, couples + (f" (not {', '.join(merged)})" if merged else "")]


def memory(bench: Bench) -> Rows:
    records = bench.workloads.records(100_000, None if bench.full else 5)
    marks = [round(records.documents * share) for share in (0.1, 0.3, 0.6, 0.95)]
    arguments = [ANTECEDE, "resolve", records.path, "--threads", "2"]
    with subprocess.Popen(list(map(str, arguments)), stdout=subprocess.PIPE) as process:
        assert process.stdout
        sizes = [family_megabytes(process.pid) for done, _ in enumerate(process.stdout, 1) if done in marks]
    yield [f"Records done, of {records.documents:,}", *(f"{mark:,}" for mark in marks)]
    yield ["The command and its two workers, MB", *(f"{size:,.0f}" for size in sizes)]


def hostile(bench: Bench) -> Rows:
    yield ["Seconds, and peak MB", *(f"`{name}`" for name in bench.resolvers)]
    capped = ("prlimit", f"--data={2 * 2**30}", "--cpu=300", ANTECEDE, "resolve", "--threads", 1)
    for text, load in bench.workloads.hostile():
        usages = (measure(*capped, load.path, "--resolver", name) for name in bench.resolvers)
        yield [text, *(f"{usage.seconds:.1f}, {usage.megabytes:,.0f}" for usage in usages)]


def size(bench: Bench) -> Rows:
    target = bench.folder / "installed"
    measure(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-warn-conflicts",
        "--target",
        target,
        HERE.parent,
    )

    def megabytes(folder: Path) -> str:
        return f"{sum(path.stat().st_size for path in folder.rglob('*') if path.is_file()) / 1e6:,.0f}"

    yield ["", "MB installed"]
    yield ["antecede with its models", megabytes(target / "antecede")]
    yield ["With every dependency", megabytes(target)]


USUAL = (machine, resolvers, interfaces, corpora, novels, memory, size)
SECTIONS = {each.__name__: each for each in (*USUAL, hostile)}
