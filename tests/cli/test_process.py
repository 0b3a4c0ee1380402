"""What only a process of its own shows: imports, hash seeds, locales, pipes and terminals."""

import os
import subprocess
import sys
from contextlib import suppress

import pytest

COMP = [sys.executable, "-m", "comprehensum"]
HEAVY = {"sklearn", "nltk", "hmmlearn", "rich", "jinja2", "rouge_score", "dask", "tokenizers"}
READERS = {"pypdfium2", "pyromark", "python_calamine", "lxml"}

posix = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal or /dev")


def python(script, *arguments, **variables):
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.run(command, capture_output=True, check=True, env=os.environ | variables).stdout


def imported(*arguments):
    script = "import sys; from comprehensum.cli import main; assert main() == 0; print(*sys.modules)"
    return {name.partition(".")[0] for name in python(script, *arguments).decode().splitlines()[-1].split()}


def in_a_terminal(command, columns=60):
    import pty

    ours, theirs = pty.openpty()
    variables = os.environ | {"COLUMNS": str(columns), "TERM": "xterm"}
    shown = b""
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=variables):
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return shown.decode().replace("\r\n", "\n")


@pytest.mark.parametrize("words", [["--help"], ["summarize", "--help"]])
def test_help_loads_nothing_heavy(words):
    modules = imported(*words)
    assert "typer" in modules
    assert not modules & {"numba", "numpy", *HEAVY, *READERS}


@pytest.mark.parametrize("strategy", ["submodular-ci", "coherent"])
def test_a_summary_of_plain_text_loads_no_other_library(news, strategy):
    modules = imported("summarize", news, "-s", strategy)
    assert "numba" in modules
    assert not modules & (HEAVY | READERS)


def test_a_survey_loads_hmmlearn_without_scikit_learn(news):
    assert imported("summarize", news, "-s", "hmm-midc") & HEAVY == {"hmmlearn"}


def test_output_is_the_same_across_hash_seeds(news):
    script = """
import sys
from comprehensum.cli import main
from comprehensum.strategies import STRATEGIES
for format in ("json", "html"):
    assert main(["analyze", sys.argv[1], "--format", format]) == 0
    for name in STRATEGIES:
        assert main(["summarize", sys.argv[1], "-s", name, "--format", format]) == 0
"""
    assert python(script, news, PYTHONHASHSEED="1") == python(script, news, PYTHONHASHSEED="2")


def test_output_is_utf8_whatever_the_locale():
    text = "Паром сегодня не ходит.\n".encode()
    variables = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    assert (
        subprocess.run([*COMP, "summarize", "-"], input=text, capture_output=True, env=variables).stdout
        == text
    )


@posix
def test_a_closed_pipe_is_silent(comp, news):
    comp("summarize", news)  # Compiles the kernels, so that the next run has nothing to say.
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*COMP, "summarize", news], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (1, b"")


@posix
def test_a_file_on_standard_input_is_not_overwritten(news):
    source = min(news.iterdir())
    with source.open() as file:
        run = subprocess.run([*COMP, "summarize", "-", "-o", source], stdin=file, capture_output=True)
    assert run.returncode == 2
    assert b"overwrite" in run.stderr


@posix
def test_a_terminal_gets_wrapped_text_with_sources(news):
    script = (
        "import comprehensum.cli as cli, comprehensum.cli.progress as p; p.PATIENCE_SECONDS = 600; cli.main()"
    )
    shown = in_a_terminal([sys.executable, "-c", script, "summarize", news, "-s", "lead"])
    lines = [line for line in shown.splitlines() if "Compiling" not in line]
    assert 50 < max(map(len, lines)) <= 60
    assert "\nSources\n[1] 1-monday-wire.txt\n" in shown


@posix
def test_progress_is_shown_for_long_work_in_a_terminal_only():
    script = """
import time
from comprehensum.cli import progress as module
module.PATIENCE_SECONDS = 600
with module.progress("Brief"):
    pass
module.PATIENCE_SECONDS = 0
import rich.progress
with module.progress("Reading") as advance:
    advance(3, 1200)
    time.sleep(0.8)
"""
    shown = in_a_terminal([sys.executable, "-c", script])
    assert "Reading" in shown
    assert "3 of 1,200" in shown
    assert "Brief" not in shown
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stderr == b""
