import io
import os
import subprocess
import sys

import pytest

from comprehensum.readers import limits, read, read_all
from comprehensum_shared.errors import InputError

TEXT = "The orchard lost its pears to frost."


def ids(*paths, **options):
    return [document.id for document in read_all(paths, **options).documents]


def give_stdin(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


def test_a_folder_is_read_in_name_order_without_hidden_files(save, tmp_path):
    for name in ["part10.txt", "Part2.TXT", "sub/b.md", ".draft.txt", ".git/c.txt", "~$lock.docx", "NOTES"]:
        save(name, TEXT)
    reading = read_all([tmp_path])
    assert [document.id for document in reading.documents] == ["NOTES", "Part2.TXT", "part10.txt", "sub/b.md"]
    assert reading.skipped == ()


def test_a_folder_goes_on_past_bad_files_and_names_them(save, tmp_path, caplog):
    save("good.txt", TEXT)
    bad = {
        "empty.txt": "",
        "blank.txt": " \n",
        "noise.txt": bytes(range(256)),
        "sheet.xlsx": "x",
        "a.pdf": TEXT,
    }
    for name, content in bad.items():
        save(name, content)
    assert len(read(tmp_path)) == 1
    for name in bad:
        assert name in caplog.text
    assert len(read_all([tmp_path]).files) == 6


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs pipes and links")
def test_pipes_loops_and_dead_links_do_no_harm(save, tmp_path):
    save("a.txt", TEXT)
    os.mkfifo(tmp_path / "pipe.txt")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "self.txt").symlink_to(tmp_path / "self.txt")
    (tmp_path / "twin.txt").symlink_to(tmp_path / "a.txt")
    reading = read_all([tmp_path])
    assert [document.id for document in reading.documents] == ["a.txt"]
    assert [os.path.split(file)[1] for file, _ in reading.skipped] == ["pipe.txt", "self.txt"]


def test_a_file_given_twice_is_read_once(save, tmp_path):
    path = save("a.txt", TEXT)
    assert ids(path, tmp_path, path) == ["a.txt"]


def test_clashing_names_take_their_folders(save):
    paths = [save(name, TEXT) for name in ("x/in/a.txt", "y/in/a.txt", "y/b.txt")]
    assert ids(*paths) == ["x/in/a.txt", "y/in/a.txt", "b.txt"]


@pytest.mark.skipif(os.name != "posix", reason="needs free file names")
def test_a_name_cannot_carry_escape_codes(save, tmp_path):
    save("a\x1b[2J\n.txt", TEXT)
    assert ids(tmp_path) == ["a\\x1b[2J\\n.txt"]


def test_the_output_is_not_input(save, tmp_path):
    save("a.txt", TEXT)
    output = save("summary.txt", TEXT)
    assert ids(tmp_path, exclude=output) == ["a.txt"]
    with pytest.raises(InputError, match="overwrite"):
        read_all([output], exclude=output)


def test_progress_counts_files(save, tmp_path):
    save("a.txt", TEXT)
    save("b.txt", "")
    calls = []
    read_all([tmp_path], progress=lambda *call: calls.append(call))
    assert calls == [(1, 2), (2, 2)]


def test_standard_input(monkeypatch):
    give_stdin(monkeypatch, TEXT.encode("utf-16"))
    assert [(document.id, document.text) for document in read("-", "-")] == [("stdin", TEXT)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "empty"),
        ("a.txt", "\n \n", "no text"),
        ("a.txt", bytes(range(256)) * 4, "binary"),
        ("a.txt", b"%PDF-1.4\n1 0 obj", "pdf"),
        ("a.rtf", r"{\rtf1 Pears.}", "not a type"),
    ],
)
def test_a_named_file_that_cannot_be_read(refusal, name, content, cause):
    assert cause in refusal(name, content)


def test_nothing_to_read(save, tmp_path):
    with pytest.raises(InputError, match="no files"):
        read(tmp_path)
    with pytest.raises(InputError, match=r"gone\.txt: no such file"):
        read(save("a.txt", TEXT), tmp_path / "gone.txt")


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "huge.txt"
    with path.open("wb") as file:
        file.truncate(limits.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit of 500 MB for one file"):
        read(path)


def test_standard_input_has_the_same_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 100)
    give_stdin(monkeypatch, TEXT.encode() * 10)
    with pytest.raises(InputError, match="standard input: over the limit"):
        read("-")


@pytest.mark.parametrize(("extension", "files_read"), [("txt", 0), ("md", 2)])
def test_the_limit_on_all_text(monkeypatch, save, tmp_path, extension, files_read):
    monkeypatch.setattr(limits, "MAX_TEXT", 100)
    for number in range(5):
        save(f"{number}.{extension}", TEXT)
    calls = []
    with pytest.raises(InputError, match="all the input"):
        read_all([tmp_path], progress=lambda *call: calls.append(call))
    assert len(calls) == files_read


@pytest.mark.parametrize(("name", "expected"), [("a.txt", []), ("a.md", ["lxml"])])
def test_only_the_library_that_is_needed_is_imported(save, name, expected):
    script = (
        "import sys; from comprehensum.readers import read; read(sys.argv[1]);"
        "heavy = {'numpy', 'pypdfium2', 'lxml', 'python_calamine'};"
        "print(*heavy & set(sys.modules))"
    )
    result = subprocess.run([sys.executable, "-c", script, save(name, TEXT)], capture_output=True, check=True)
    assert result.stdout.decode().split() == expected
