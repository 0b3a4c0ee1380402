import io
import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import psutil
import pytest

from comprehensum import summarize
from comprehensum.batch import summarize_batch
from comprehensum.cli import main
from comprehensum_shared.errors import ComprehensumError, InputError, OptionError

COUNT = 400
NOUNS = ["mill", "harbour", "council", "orchard", "railway", "library", "market", "quarry", "café"]
posix = pytest.mark.skipif(sys.platform == "win32", reason="sends signals")


def cluster(number):
    rng = random.Random(number)
    text = " ".join(
        "The {} near the {} paid the {} on Monday.".format(*rng.sample(NOUNS, 3)) for _ in range(4)
    )
    return {"id": number, "documents": [text]}


def write(path, *records):
    path.write_text("".join((r if isinstance(r, str) else json.dumps(r)) + "\n" for r in records))
    return path


def run(source, **options):
    output = io.BytesIO()
    summarize_batch(source, output, **options)
    return output.getvalue()


def parsed(data):
    return [json.loads(line) for line in data.splitlines()]


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def started(module, *arguments, **streams):
    with subprocess.Popen([sys.executable, "-m", module, *map(str, arguments)], **streams) as process:
        try:
            yield process
        finally:
            process.kill()


def fatal_cost(flag):
    """Counts words. Ends its process always on "poison", and on "quarry" once, when the flag file exists."""

    def cost(text):
        if "poison" in text:
            os._exit(1)
        if "quarry" in text:
            try:
                flag.unlink()
                os._exit(1)
            except FileNotFoundError:
                pass
        return len(text.split())

    return cost


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    records = [cluster(number) for number in range(COUNT)]
    records[2] = '{"id": "cut'
    return write(tmp_path_factory.mktemp("batch") / "clusters.jsonl", *records)


@pytest.fixture(scope="module")
def expected(source):
    return run(source, words=20)


@pytest.fixture
def few(tmp_path):
    return write(tmp_path / "few.jsonl", *map(cluster, range(3)))


def test_each_line_is_the_summary_of_its_cluster(expected):
    lines = parsed(expected)
    assert [line["id"] for line in lines] == [0, 1, None, *range(3, COUNT)]
    assert {line["format_version"] for line in lines} == {1}
    assert lines[2]["error"].startswith("line 3: not valid JSON")
    assert lines[-1]["text"] == summarize(cluster(COUNT - 1)["documents"], words=20).text


def test_bad_clusters_fail_the_command_and_the_rest_go_on(tmp_path, capsys):
    half_emoji = {"id": "e", "documents": ["The mill shut \ud83d on Monday."]}
    source = write(tmp_path / "c.jsonl", {"id": "none", "documents": []}, {"id": "odd"}, half_emoji)
    assert main(["batch", str(source)]) == 1
    out, err = capsys.readouterr()
    assert [(line["id"], "error" in line) for line in parsed(out)] == [
        ("none", True),
        ("odd", True),
        ("e", False),
    ]
    assert "c.jsonl, line 1:" in err
    assert "2 of 3 clusters failed" in err
    assert err.count("\n") == 1


def test_text_stays_readable_and_inert_and_on_one_line(tmp_path):
    id = "мост\x1b\x9b\u202e\u2028\n"
    (line,) = run(write(tmp_path / "c.jsonl", cluster(0) | {"id": id})).decode().splitlines()
    assert line.isprintable()
    assert "мост" in line
    assert json.loads(line)["id"] == id


def test_a_cluster_brings_its_own_query_and_known_text(tmp_path):
    quarry, bees = "The old quarry closed its doors last spring.", "Wild bees nest under the town library."
    own = [{"query": "bees"}, {}, {"query": "quarry or bees", "known": [quarry]}]
    source = write(tmp_path / "c.jsonl", *({"id": "a", "documents": [quarry, bees]} | o for o in own))
    assert [line["text"] for line in parsed(run(source, sentences=1, query="quarry"))] == [bees, quarry, bees]
    assert parsed(run(source, strategy="lead", sentences=1))[0]["text"] == quarry


@pytest.mark.parametrize(
    "wrong",
    ["-s none", "--words 0", "--words 5 --chars 5", "--diversity -1", "--jobs 0", "--resume --overwrite",
     "-s lead --query x", "--jobs 2 --scheduler x", "--jobs 2 --words 0", "--scheduler no-port"],
)  # fmt: skip
def test_a_wrong_option_fails_once_and_writes_nothing(few, tmp_path, capfd, wrong):
    assert main(["batch", str(few), "-o", str(tmp_path / "out"), *wrong.split()]) == 2
    assert capfd.readouterr().err.count("\n") == 1
    assert not (tmp_path / "out").exists()


def test_nothing_is_overwritten_unasked(few, tmp_path):
    output, notes, before = tmp_path / "out", write(tmp_path / "notes", "Mine."), few.read_bytes()
    (tmp_path / "link").hardlink_to(few)
    summarize_batch(few, output)
    earlier = output.read_bytes()
    for target, options in [
        (output, {}),
        (tmp_path / "link", {"overwrite": True}),
        (notes, {"overwrite": True}),
    ]:
        with pytest.raises(OptionError):
            summarize_batch(few, target, **options)
    with few.open("ab") as appended, pytest.raises(OptionError, match="overwrite this input"):
        summarize_batch(few, appended)
    with pytest.raises(InputError, match="it is empty"):
        summarize_batch(write(tmp_path / "empty"), output, overwrite=True)
    assert (output.read_bytes(), notes.read_text(), few.read_bytes()) == (earlier, "Mine.\n", before)
    summarize_batch(few, output, overwrite=True, words=10)
    assert output.read_bytes() == run(few, words=10) != earlier


def test_resume_from_any_byte(few, tmp_path):
    whole, output = run(few), tmp_path / "out"
    end = whole.index(b"\n")
    for kept in (0, 3, end, end + 1, end + 40, len(whole) - 1, len(whole)):
        output.write_bytes(whole[:kept])
        report = summarize_batch(few, output, resume=True)
        assert output.read_bytes() == whole
        assert (report.clusters, report.resumed) == (3, whole[:kept].count(b"\n"))


def test_resume_notices_changes_and_touches_nothing(few, tmp_path):
    output, torn = tmp_path / "out", run(few)[:-9]
    for written, source, options, cause in [
        (torn, few, {"words": 11}, "other options"),
        (torn, write(tmp_path / "edited", cluster(0), cluster(5) | {"id": 1}), {}, "changed at line 2"),
        (torn, write(tmp_path / "short", cluster(0)), {}, "fewer clusters"),
        (torn.replace(b'"format_version": 1', b'"format_version": 2'), few, {}, "format 2"),
    ]:
        output.write_bytes(written)
        with pytest.raises(InputError, match=cause):
            summarize_batch(source, output, resume=True, **options)
        assert output.read_bytes() == written


@posix
def test_two_runs_cannot_share_a_file(few, tmp_path):
    def second_run(report):
        summarize_batch(few, tmp_path / "out", resume=True)

    with pytest.raises(InputError, match="still writing"):
        summarize_batch(few, tmp_path / "out", progress=second_run)


def test_a_lost_worker_costs_nothing_and_a_deadly_cluster_only_itself(tmp_path):
    records, flag = [cluster(number) for number in range(80)], tmp_path / "flag"
    options = {"tokens": 20, "cost": fatal_cost(flag)}
    clean = run(write(tmp_path / "c.jsonl", *records), **options).splitlines()
    records[70]["documents"] = ["This poison ends any worker that reads it."]
    flag.touch()
    lines = run(write(tmp_path / "c.jsonl", *records), jobs=2, **options).splitlines()
    assert not flag.exists()
    assert lines[:70] + lines[71:] == clean[:70] + clean[71:]
    assert "every worker" in json.loads(lines[70])["error"]


@posix
@pytest.mark.parametrize(
    ("kill", "stop", "code"), [("killpg", "SIGKILL", -9), ("kill", "SIGKILL", -9), ("killpg", "SIGINT", 130)]
)
def test_a_stopped_run_leaves_no_worker_and_resumes(source, expected, tmp_path, kill, stop, code):
    output = tmp_path / "out"
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    pipes["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with started("comprehensum", "batch", "-", "--words", 20, "--jobs", 2, "-o", output, **pipes) as process:
        # The input stays open, so any output shows that it streams, and the run cannot end by itself.
        process.stdin.write(source.read_bytes())
        process.stdin.flush()
        until(lambda: output.exists() and output.read_bytes().count(b"\n") > 100)
        workers = psutil.Process(process.pid).children()
        assert len(workers) == 2
        getattr(os, kill)(process.pid, getattr(signal, stop))
        assert process.wait(60) == code
        # The workers hold standard error too, so it ends only when they are gone.
        assert process.stderr.read().strip() == b""
    report = summarize_batch(source, output, resume=True, words=20)
    assert output.read_bytes() == expected
    assert 100 < report.resumed < COUNT
    assert report.failed == 1


@posix
def test_a_closed_pipe_ends_the_run_quietly(source, expected):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with started("comprehensum", "batch", source, "--words", 20, "--jobs", 2, **pipes) as process:
        assert expected.startswith(process.stdout.readline())
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait(60) != 0


def test_dask_gives_the_same_bytes_even_when_a_worker_dies(source, expected, tmp_path):
    pytest.importorskip("distributed")
    card, flag = tmp_path / "scheduler.json", tmp_path / "flag"
    local = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        card,
    ]
    quiet = {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    with ExitStack() as stack:
        scheduler = stack.enter_context(started("dask", "scheduler", "--port", 0, *local, **quiet))
        worker = ["worker", "--no-nanny", "--nthreads", 2, "--local-directory", tmp_path, *local]
        workers = [stack.enter_context(started("dask", *worker, **quiet)) for _ in range(2)]
        until(lambda: card.exists() and card.read_text().rstrip().endswith("\n}"))
        address = json.loads(card.read_text())["address"]
        assert run(source, words=20, scheduler=address) == expected

        options = {"tokens": 20, "cost": fatal_cost(flag)}
        clean = run(source, **options)
        flag.touch()
        assert run(source, scheduler=address, **options) == clean
        until(lambda: [process.poll() for process in workers].count(1) == 1)

        output = tmp_path / "out"
        with pytest.raises(ComprehensumError, match="lost the Dask scheduler"):
            summarize_batch(source, output, words=20, scheduler=address, progress=lambda _: scheduler.kill())
    assert summarize_batch(source, output, words=20, resume=True).resumed > 0
    assert output.read_bytes() == expected
