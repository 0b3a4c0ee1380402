import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from comprehensum.readers import read_all, spreading
from comprehensum.readers.workers import Worker, WorkerEndedError
from comprehensum_shared.errors import InputError
from pdf_writer import PICTURE, column, pdf, wrap


def report(number):
    return (
        f"The orchard in row {number} lost its blossom to the frost, and the growers counted every bud. " * 4
    )


def as_pdf(number):
    return pdf(column(72, 700, wrap(report(number))), [PICTURE])


def as_page(number):
    return f"<title>Row {number}</title><p>{report(number)}</p><pre>{'x = 1; ' * 99}</pre>"


@pytest.fixture(params=["pdf", "html"])
def folder(request, save):
    """Mostly of one format, with notes, refusals and other formats among it."""
    for number in range(12):
        save(f"{number}.{request.param}", {"pdf": as_pdf, "html": as_page}[request.param](number))
    save("3a.pdf", b"%PDF-1.4 and no more"), save("4a.docx", "No archive."), save("5a.html", "<p> </p>")
    save("6a.pdf", as_pdf(20)), save("7a.html", as_page(21)), save("8a.md", report(22))
    return save("9a.txt", report(23)).parent


@pytest.fixture
def shared_out(monkeypatch):
    """Call it to have even a small folder shared among three cores. It gives the files that workers took."""

    def share():
        taken, parse, reader = [], spreading.parse, spreading.reader

        def noted(format, source, worker):
            taken.append(source.id)
            return parse(format, source, worker)

        def after_the_workers(format):
            deadline = time.monotonic() + 20
            while len(taken) < 8 and time.monotonic() < deadline:
                time.sleep(0.01)
            return reader(format)

        monkeypatch.setenv("OMP_NUM_THREADS", "3")
        monkeypatch.setattr(spreading, "_BYTES_A_CORE", 1)
        monkeypatch.setattr("comprehensum.readers.reading.parse", noted)
        monkeypatch.setattr("comprehensum.readers.reading.reader", after_the_workers)
        return taken

    return share


def running():
    return {child.pid for child in psutil.Process().children()}, threading.active_count()


def test_a_folder_reads_the_same_on_several_cores(folder, shared_out):
    alone, before, counts = read_all(folder), running(), []
    taken = shared_out()
    assert read_all(folder, progress=lambda done, _: counts.append(done)) == alone
    assert len(taken) >= 8 and len(alone.documents) == 16 and len(alone.skipped) > 12
    assert counts == list(range(1, 20))
    assert running() == before


def test_the_first_named_file_that_fails_is_the_error(folder, shared_out):
    paths = [folder / "0.txt", *sorted(folder.iterdir())]
    paths[0].write_text(report(0))
    read_all(folder / "6a.pdf")
    before = running()
    shared_out()
    with pytest.raises(InputError, match=r"3a\.pdf"):
        read_all(paths)
    assert running() == before


@pytest.mark.parametrize("folder", ["html"], indirect=True)
@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_an_interrupt_while_waiting_ends_the_workers_quietly(folder, shared_out, monkeypatch):
    def interrupt(future):
        if not future.done():
            raise KeyboardInterrupt
        return [], []

    def until_closed(format, source, worker):
        taken.append(source.id)
        while not worker.closed:
            time.sleep(0.01)
        raise WorkerEndedError

    taken, before = shared_out(), running()
    taken += [None] * 7
    monkeypatch.setattr("comprehensum.readers.reading.parse", until_closed)
    monkeypatch.setattr(spreading.Future, "result", interrupt)
    with pytest.raises(KeyboardInterrupt):
        read_all(sorted(folder.glob("*.html")))
    assert running() == before


@pytest.mark.parametrize("folder", ["pdf"], indirect=True)
def test_several_threads_read_at_once(folder, shared_out):
    alone = read_all(folder)
    shared_out()
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(read_all, [folder] * 2)) == [alone] * 2


@pytest.mark.parametrize("folder", ["html"], indirect=True)
@pytest.mark.parametrize("step", ["prepare", "read"])
def test_pages_are_read_though_workers_die(folder, monkeypatch, step):
    def die(self, reader, *arguments):
        raise WorkerEndedError

    (folder / "3a.pdf").unlink(), (folder / "6a.pdf").unlink()
    alone = read_all(folder)
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    monkeypatch.setattr(spreading, "_BYTES_A_CORE", 1)
    monkeypatch.setattr(Worker, "prepare", lambda self, reader: None)
    monkeypatch.setattr(Worker, step, die)
    assert read_all(folder) == alone


@pytest.mark.parametrize(("cap", "least_bytes"), [("1", 1), ("4", spreading._BYTES_A_CORE)])
def test_one_core_or_a_small_folder_starts_no_more_workers(folder, monkeypatch, cap, least_bytes):
    monkeypatch.setenv("OMP_NUM_THREADS", cap)
    monkeypatch.setattr(spreading, "_BYTES_A_CORE", least_bytes)
    monkeypatch.delattr(spreading, "Thread")
    assert len(read_all(folder).documents) == 16


@pytest.mark.parametrize("folder", ["pdf"], indirect=True)
def test_a_script_needs_no_guard_and_leaves_no_process(folder):
    (script := folder / ".script.py").write_text(
        "import sys, psutil\nfrom comprehensum.readers import read, spreading\nspreading._BYTES_A_CORE = 1\n"
        "print(len(read(sys.argv[1])), *(child.pid for child in psutil.Process().children()))"
    )
    variables = os.environ | {"OMP_NUM_THREADS": "2"}
    run = subprocess.run([sys.executable, script, folder], capture_output=True, check=True, env=variables)
    count, standing = map(int, run.stdout.split())
    assert count == 16 and not psutil.pid_exists(standing)
