"""The runner, without a resolver."""

import gzip
import json
import os
import stat
import sys
from functools import partial
from operator import attrgetter

import pytest
import typer
from hypothesis import given, settings
from hypothesis import strategies as st
from worker_steps import die, process_of

from antecede.cli import outputs, workers
from antecede.cli.batch import Batch, Layout
from antecede.cli.rendering import write_documents
from antecede.errors import AntecedeError, InputError

STOP_AT = set()


def shout(document):
    if document.text in STOP_AT:
        STOP_AT.remove(document.text)
        raise KeyboardInterrupt
    if document.text == "refused":
        raise InputError("not this one")
    if document.text == "bug":
        raise IndexError("oops")
    return document.text.upper() + "\n"


def numbered(pieces):
    return (f"{number} {piece}" for number, piece in enumerate(pieces))


def records(path, *texts):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return path


def write(inputs, output, resume=False, join=None, render=shout):
    with Batch(inputs, threads=1) as batch:
        batch.write(render, output and str(output), resume=resume, layout=Layout(".out", join))


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def every_record_a_checkpoint(monkeypatch):
    monkeypatch.setattr(outputs, "_CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(workers, "_TASK_SIZE", 1)


@pytest.fixture
def patient(monkeypatch):
    """On a busy machine, reading ahead may take longer than the runner waits for it."""
    monkeypatch.setattr(workers, "_FIRST_PATIENCE", 10)


def test_bad_records_are_named_and_the_good_ones_written(tmp_path, capfd):
    source = records(tmp_path / "in.jsonl", "a", "refused", "bug")
    with source.open("ab") as file:
        file.write(b'{"text": \n{"text": "\x00\x81"}\n{"text": "b"}\n')
    with pytest.raises(typer.Exit) as stop:
        write([source, tmp_path / "gone.txt", records(tmp_path / "more.jsonl", "c")], tmp_path / "out")
    assert stop.value.exit_code == 1
    assert (tmp_path / "out").read_text() == "A\nB\nC\n"
    places = [line.split(": ")[1] for line in capfd.readouterr().err.splitlines()]
    assert places == [*(f"{source}:{line}" for line in (2, 3, 4, 5)), str(tmp_path / "gone.txt")]


def test_a_run_in_which_everything_fails_keeps_the_earlier_output(tmp_path):
    (tmp_path / "out").write_text("precious")
    with pytest.raises(typer.Exit):
        write([tmp_path / "gone.txt"], tmp_path / "out")
    assert contents(tmp_path) == {"out": b"precious"}


def test_a_folder_is_mirrored_in_order_without_hidden_or_foreign_files(tmp_path):
    records(tmp_path / "in/b.jsonl", "b")
    records(tmp_path / "in/a/deep.jsonl", "a")
    records(tmp_path / "in/empty.jsonl")
    records(tmp_path / "in/.git/x.jsonl", "hidden")
    (tmp_path / "in/photo.png").write_bytes(b"\x89PNG\0")
    write([tmp_path / "in"], f"{tmp_path}/out/")
    assert contents(tmp_path / "out") == {"a/deep.out": b"A\n", "b.out": b"B\n", "empty.out": b""}
    write([tmp_path / "in"], tmp_path / "all")
    assert (tmp_path / "all").read_text() == "A\nB\n"


@pytest.mark.parametrize("alias", [None, "symlink_to", "hardlink_to"])
def test_an_input_is_never_overwritten(tmp_path, alias):
    source = output = records(tmp_path / "in.jsonl", "a")
    if alias:
        getattr(output := tmp_path / "other.jsonl", alias)(source)
    with pytest.raises(InputError, match="is an input"):
        write([source], output)
    assert json.loads(source.read_text()) == {"text": "a"}


def test_redirections_cannot_overwrite_an_input_either(tmp_path, monkeypatch):
    source = records(tmp_path / "in.jsonl", "a")
    with source.open("a") as appending, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", appending)
        with pytest.raises(InputError, match="is an input"):
            write([source], None)
    with source.open() as reading:
        monkeypatch.setattr(sys, "stdin", reading)
        with pytest.raises(InputError, match="is an input"):
            write([], source)


def test_outputs_that_would_collide_or_be_read_back_are_refused(tmp_path):
    sources = [records(tmp_path / "x/a.jsonl", "a"), records(tmp_path / "y/a.jsonl", "b")]
    with pytest.raises(InputError, match="would be written here"):
        write(sources, f"{tmp_path}/out/")
    with pytest.raises(InputError, match="outside the input folder"):
        write([tmp_path / "x"], f"{tmp_path}/x/out/")


def test_a_private_output_stays_private_and_a_link_stays_a_link(tmp_path):
    (real := tmp_path / "real").touch(mode=0o600)
    (link := tmp_path / "link").symlink_to(real)
    write([records(tmp_path / "in.jsonl", "a")], link)
    assert (link.is_symlink(), real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, "A\n", 0o600)


def test_a_gzip_ending_compresses(tmp_path):
    write([records(tmp_path / "in.jsonl", "a")], tmp_path / "out.gz")
    assert gzip.decompress((tmp_path / "out.gz").read_bytes()) == b"A\n"


@pytest.mark.usefixtures("every_record_a_checkpoint")
@pytest.mark.parametrize(("output", "join"), [("o", None), ("o.gz", None), ("o", numbered), ("o/", numbered)])
def test_an_interrupted_run_resumes_to_the_same_bytes(tmp_path_factory, output, join):
    @settings(max_examples=15)
    @given(st.sets(st.sampled_from("abcdef")))
    def check(stops):
        folder = tmp_path_factory.mktemp("run")
        sources = [records(folder / f"{n}.jsonl", *texts) for n, texts in enumerate(["abc", "", "d", "ef"])]
        write(sources, f"{folder}/alone/{output}", join=join)
        STOP_AT.update(stops)
        for _ in stops:
            with pytest.raises(KeyboardInterrupt):
                write(sources, f"{folder}/resumed/{output}", True, join)
            whole = {
                name: data for name, data in contents(folder / "resumed").items() if "/." not in f"/{name}"
            }
            assert whole.items() <= contents(folder / "alone").items()
        write(sources, f"{folder}/resumed/{output}", True, join)
        assert contents(folder / "resumed") == contents(folder / "alone")

    check()


@pytest.fixture
def interrupted(tmp_path, every_record_a_checkpoint):
    source = records(tmp_path / "in.jsonl", "a", "refused", "b", "c")
    STOP_AT.add("c")
    with pytest.raises(KeyboardInterrupt):
        write([source], tmp_path / "out")
    return source


def test_resuming_skips_what_is_done_and_remembers_failures(interrupted, tmp_path):
    STOP_AT.add("a")
    with pytest.raises(typer.Exit):
        write([interrupted], tmp_path / "out", resume=True)
    STOP_AT.remove("a")
    assert (tmp_path / "out").read_text() == "A\nB\nC\n"


def test_resuming_other_work_is_refused_and_loses_nothing(interrupted, tmp_path):
    before = contents(tmp_path)
    with pytest.raises(InputError, match="other inputs or options"):
        write([interrupted], tmp_path / "out", resume=True, render=attrgetter("text"))
    assert contents(tmp_path) == before
    records(interrupted, "new")
    with pytest.raises(InputError, match="other inputs or options"):
        write([interrupted], tmp_path / "out", resume=True)
    write([interrupted], tmp_path / "out")
    assert (tmp_path / "out").read_text() == "NEW\n"


def test_resuming_without_the_partial_file_starts_it_again(interrupted, tmp_path):
    (tmp_path / ".out.partial").unlink()
    with pytest.raises(typer.Exit):
        write([interrupted], tmp_path / "out", resume=True)
    assert (tmp_path / "out").read_text() == "A\nB\nC\n"


@pytest.mark.skipif(sys.platform == "win32", reason="no lock on Windows")
def test_two_runs_cannot_share_an_output(tmp_path):
    journal = outputs.Journal(tmp_path / "out", False, "")
    with pytest.raises(InputError, match="another run"):
        write([records(tmp_path / "in.jsonl", "a")], tmp_path / "out")
    journal.close()


@pytest.mark.parametrize(("count", "in_workers"), [(20, False), (3000, True)])
def test_order_is_kept_and_only_a_large_job_starts_workers(patient, tmp_path, count, in_workers):
    texts = [f"{number} " * 20 for number in range(count)]
    with Batch([records(tmp_path / "in.jsonl", *texts)], threads=2) as batch:
        results = list(batch.results(process_of))
    assert [text for text, _ in results] == texts
    assert (results[-1][1] != os.getpid()) == in_workers


def test_a_killed_worker_ends_the_run_with_a_message(patient, tmp_path):
    source = records(tmp_path / "in.jsonl", "a" * 100_000, "b")
    with pytest.raises(AntecedeError, match="worker process was killed"), Batch([source], threads=2) as batch:
        list(batch.results(partial(die, spared=os.getpid())))


def test_unwanted_documents_are_left_out(tmp_path):
    with Batch([records(tmp_path / "in.jsonl", "a", "b")]) as batch:
        assert list(batch.results(shout, lambda document: document.text != "a")) == ["B\n"]


def test_reading_stays_only_a_little_ahead_of_the_work():
    class Echo:
        def start(self, threads):
            return list

    read = []
    tasks = workers.spread(Echo(), (read.append(n) or n for n in range(10**7)), lambda _: 1000, 1)
    done = sum(len(next(tasks)) for _ in range(50))
    tasks.close()
    assert done <= len(read) < done + 200


def test_the_format_follows_the_outputs_ending(tmp_path):
    with Batch([records(tmp_path / "in.jsonl", "a", "b")]) as batch:
        write_documents(batch, None, str(tmp_path / "out.json"))
    assert [record["text"] for record in json.loads((tmp_path / "out.json").read_text())] == ["a", "b"]
