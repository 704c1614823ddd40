"""The command as a real process: pipes, signals, terminals and limits."""

import json
import os
import random
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE

import pytest

pty = pytest.importorskip("pty")
resource = pytest.importorskip("resource")

STORY = Path(__file__).parents[2] / "examples" / "lighthouse.txt"
RESOLVE = [sys.executable, "-m", "antecede", "resolve"]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    text = STORY.read_text(encoding="utf-8")
    path = tmp_path_factory.mktemp("corpus") / "in.jsonl"
    path.write_text("".join(json.dumps({"id": n, "text": text[n % 200 :]}) + "\n" for n in range(400)))
    return path


@pytest.fixture(scope="module")
def left_alone(corpus):
    return subprocess.run([*RESOLVE, corpus, "--threads", "1"], capture_output=True, check=True).stdout


def start(*arguments, **options):
    return subprocess.Popen([*RESOLVE, *arguments], stderr=PIPE, start_new_session=True, **options)


def wait_for_more_output(process, partial):
    before = partial.stat().st_size if partial.exists() else 0
    with suppress(FileNotFoundError):
        while process.poll() is None and not (partial.exists() and partial.stat().st_size > before):
            time.sleep(0.01)


def test_killed_at_random_moments_it_resumes_to_the_same_bytes(corpus, left_alone, tmp_path):
    arguments = [corpus, "--threads", "2", "--output", tmp_path / "out.jsonl", "--resume"]
    moments = random.Random(0)
    for _ in range(2):
        process = start(*arguments)
        wait_for_more_output(process, tmp_path / ".out.jsonl.partial")
        time.sleep(moments.uniform(0, 1))
        process.kill()
        process.communicate(timeout=60)  # the workers hold standard error open until they end too
        assert not (tmp_path / "out.jsonl").exists() or (tmp_path / "out.jsonl").read_bytes() == left_alone
    subprocess.run([*RESOLVE, *arguments], check=True)
    assert [path.name for path in tmp_path.iterdir()] == ["out.jsonl"]
    assert (tmp_path / "out.jsonl").read_bytes() == left_alone


def test_a_full_disk_gets_one_line_and_the_run_can_be_resumed(corpus, left_alone, tmp_path):
    arguments = [corpus, "--output", tmp_path / "out.jsonl", "--resume"]
    room = len(left_alone) // 2
    process = start(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
    assert process.communicate()[1].decode() == f"antecede: {tmp_path / 'out.jsonl'}: File too large\n"
    assert (process.returncode, (tmp_path / "out.jsonl").exists()) == (1, False)
    subprocess.run([*RESOLVE, *arguments], check=True)
    assert (tmp_path / "out.jsonl").read_bytes() == left_alone


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_standard_output_gets_one_line():
    with open("/dev/full", "wb") as full:
        process = start(STORY, stdout=full)
    assert process.communicate()[1] == b"antecede: standard output: No space left on device\n"
    assert process.returncode == 1


def test_a_closed_pipe_ends_the_run_in_silence(corpus):
    process = start(corpus, "--threads", "2", stdout=PIPE)
    assert json.loads(process.stdout.readline())["id"] == 0
    process.stdout.close()
    assert process.communicate(timeout=60)[1] == b""


def test_ctrl_c_ends_the_run_in_silence(corpus):
    process = start(corpus, "--threads", "2", stdout=PIPE)
    process.stdout.readline()
    os.killpg(process.pid, signal.SIGINT)
    assert process.communicate(timeout=60)[1] == b""
    assert process.returncode == 130


def test_each_piped_record_is_answered_before_the_next_comes():
    process = start(stdin=PIPE, stdout=PIPE)
    for number in range(2):
        process.stdin.write(b'{"id": %d, "text": "Ada ran."}\n' % number)
        process.stdin.flush()
        assert json.loads(process.stdout.readline())["id"] == number
    process.send_signal(signal.SIGINT)  # while it waits for more
    assert (process.wait(timeout=60), process.stderr.read()) == (130, b"")
    process.communicate()


def on_terminal(stream, *arguments):
    screen, device = pty.openpty()
    environment = os.environ | {"TERM": "xterm-256color", "NO_COLOR": ""}
    process = subprocess.Popen([*RESOLVE, *arguments], env=environment, **{stream: device})
    os.close(device)
    shown = b""
    with suppress(OSError):
        while block := os.read(screen, 65536):
            shown += block
    os.close(screen)
    assert process.wait() == 0
    return shown.decode()


def test_a_terminal_gets_coloured_chains():
    assert "\x1b[38;5;33m[" in on_terminal("stdout", STORY)


def test_long_work_shows_progress_on_a_terminal(corpus, tmp_path):
    assert " documents" in on_terminal("stderr", corpus, "--threads", "1", "--output", tmp_path / "out.jsonl")


def test_one_long_document_shows_how_far_it_has_come(corpus, tmp_path):
    arguments = ["--from", "text", "--threads", "1", "--output", tmp_path / "out.jsonl"]
    assert re.search(r"\b[1-9]\d%", on_terminal("stderr", corpus, *arguments))


def test_help_loads_no_heavy_library():
    code = "import sys, antecede.cli.app; print(*{name.split('.')[0] for name in sys.modules})"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "onnxruntime", "rich", "scipy", "jinja2", "torch"} & set(loaded.split())
