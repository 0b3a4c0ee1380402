"""Writing with -o: the format, and what must never be lost."""

import json
import os
import stat

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("name", "format"),
    [("a.txt", "text"), ("a", "text"), ("a.JSON", "json"), ("a.md", "markdown"), ("a.html", "html")],
)
def test_the_format_follows_the_extension(comp, news, tmp_path, name, format):
    assert comp("summarize", news, "-o", tmp_path / name) == (0, "", "")
    assert (tmp_path / name).read_text(encoding="utf-8") == comp("summarize", news, "--format", format).out
    assert {path.name for path in tmp_path.iterdir()} == {"news", name}


def test_an_unknown_extension_needs_a_format(comp, news, tmp_path):
    assert comp("summarize", news, "-o", tmp_path / "a.pdf").failed(2, "a.pdf", "--format")
    assert comp("summarize", news, "-o", tmp_path / "a.out", "--format", "json").code == 0
    assert json.loads((tmp_path / "a.out").read_bytes())["text"]


@posix
@pytest.mark.parametrize("command", ["summarize", "analyze"])
@pytest.mark.parametrize("whole_folder", [False, True])
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_an_input_is_never_overwritten(comp, news, tmp_path, command, whole_folder, link):
    source = output = min(news.iterdir())
    if link:
        link(source, output := tmp_path / "out.txt")
    before = contents(tmp_path)
    assert comp(command, news if whole_folder else source, "-o", output).failed(2, "overwrite")
    assert contents(tmp_path) == before


@posix
def test_a_document_that_an_input_folder_links_to_is_kept(comp, news, tmp_path):
    (tmp_path / "mine.txt").write_text("The ferry ran all day.")
    (news / "link.txt").symlink_to(tmp_path / "mine.txt")
    assert comp("summarize", news, "-o", tmp_path / "mine.txt").failed(2, "overwrite")


def test_what_is_known_is_never_overwritten_even_if_it_is_a_result(comp, news, tmp_path):
    seen = tmp_path / "seen" / "monday.html"
    seen.parent.mkdir()
    assert comp("summarize", news, "-o", seen).code == 0
    for known in (seen, seen.parent):
        assert comp("summarize", news, "--known", known, "-o", seen).failed(2, "overwrite")


@pytest.mark.parametrize("name", ["out.txt", "out.md", "out.json", "out.html"])
def test_a_result_in_an_input_folder_is_replaced_and_never_read(comp, news, tmp_path, name):
    comp("summarize", news, "--words", 60, "-o", tmp_path / name)
    plain = comp("summarize", news).out
    assert comp("summarize", news, "-o", news / name) == (0, "", "")
    assert comp("summarize", news, "--words", 60, "-o", news / name) == (0, "", "")
    assert (news / name).read_bytes() == (tmp_path / name).read_bytes()
    later = comp("summarize", news)
    assert later.out == plain
    assert name in later.err


def test_an_edited_summary_in_an_input_folder_is_the_users(comp, news):
    comp("summarize", news, "-o", news / "out.txt")
    with (news / "out.txt").open("a") as file:
        file.write("My own remark.")
    assert comp("summarize", news, "-o", news / "out.txt").failed(2, "overwrite")


def test_the_output_is_checked_before_the_input_is_read(comp, tmp_path):
    assert comp("summarize", "absent.txt", "-o", tmp_path / "no" / "a.txt").failed(1, "folder does not exist")
    assert comp("summarize", "absent.txt", "-o", tmp_path).failed(2, "is a folder")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(comp, news, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "out.txt").write_text("old")
    before = contents(tmp_path)
    monkeypatch.setattr("comprehensum_shared.writing.os.fsync", full)
    assert comp("summarize", news, "-o", tmp_path / "out.txt").failed(1, "out.txt", "No space")
    assert contents(tmp_path) == before


@posix
def test_permissions_and_links_survive(comp, news, tmp_path):
    real, link, fresh, usual = (tmp_path / name for name in ("real.txt", "link.txt", "fresh.txt", "usual"))
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    usual.touch()
    for output in (link, fresh):
        assert comp("summarize", news, "-o", output).code == 0
    assert link.is_symlink()
    assert real.read_bytes() == fresh.read_bytes()
    assert stat.S_IMODE(real.stat().st_mode) == 0o640
    assert fresh.stat().st_mode == usual.stat().st_mode


@posix
def test_a_pipe_is_written_to_and_not_replaced(comp, news, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), encoding="utf-8") as reader:
        assert comp("summarize", news, "-o", pipe).code == 0
        assert reader.read() == comp("summarize", news).out
    assert pipe.is_fifo()
