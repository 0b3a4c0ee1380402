import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from comprehensum import Document, Summary, SummarySentence
from comprehensum.cli import main

EXAMPLE = Path(__file__).parents[1] / "examples" / "bridge"


class Run(NamedTuple):
    code: int
    out: str
    err: str

    def failed(self, code, *words):
        """With nothing but one line that holds these words."""
        assert (self.code, self.out, self.err.count("\n")) == (code, "", 1), self
        assert all(word in self.err for word in words), self.err
        return True


@pytest.fixture
def comp(capsys):
    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        lines = [line for line in err.splitlines(keepends=True) if "Compiling" not in line]
        return Run(code, out, "".join(lines))

    return run


@pytest.fixture
def news(tmp_path):
    """A copy of the example, which a test may spoil."""
    return shutil.copytree(EXAMPLE, tmp_path / "news")


@pytest.fixture
def summary_of():
    """A summary made by hand from (document, sentence's text, other fields), so no model decides a test."""

    def make(*picks, **fields):
        sentences = []
        for position, (document, text, more) in enumerate(picks):
            assert isinstance(document, Document)
            start = document.text.index(text)
            place = {
                "index": position,
                "start": start,
                "end": start + len(text),
                "page": document.page_at(start),
                "heading": document.heading_at(start),
                **{name: getattr(document, name) for name in ("title", "authors", "date")},
            }
            sentences.append(
                SummarySentence(text=" ".join(text.split()), document=document.id, **place | more)
            )
        text = " ".join(sentence.text for sentence in sentences)
        given = {"strategy": "lead", "text": text, "comprehensibility": None} | fields
        return Summary(sentences=tuple(sentences), **given)

    return make
