"""The share of the sentences that we read which occur word for word in an independent extractor's text.

python bench/faithful.py FILES... [--browser] [--exceptions]

The extractors are pdftotext, LibreOffice, Python's html.parser (for Markdown, on markdown-it's HTML), and for
text and subtitles the file itself. With --browser, HTML is Chromium's rendered text: offline, with no script.
That is for local documentation. Pages saved from the web link to their sites, so they are only parsed.

Both texts are put in NFKC, so that 10⁶ is 106, with one kind of dash and no invisible characters. A sentence
then counts under the first of these that holds:

  exact     it occurs, with each run of white space as one space
  spacing   it occurs if spaces and hyphens are ignored, as where a word is broken at a line's end
  marks     it occurs if note marks such as [3], and the ^ and _ of raised and lowered text, are ignored too
  other     an exception
"""

import argparse
import html
import re
import shutil
import subprocess
import tempfile
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

import chardet
from markdown_it import MarkdownIt

import comprehensum as cs
from common import print_table
from comprehensum_shared.errors import InputError

OPEN = ExitStack()
BROWSER_FLAGS = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-background-networking", "--disable-quic"]
UNFOLDED_TEXT = """() => {
    for (const details of document.querySelectorAll("details")) { details.name = ""; details.open = true; }
    for (const each of document.querySelectorAll("*")) each.style?.setProperty("text-transform", "none");
    return document.body.innerText;
}"""


def file_text(path: Path) -> str:
    data = path.read_bytes()
    return data.decode(chardet.detect(data, max_bytes=len(data))["encoding"] or "utf-8", "replace")


@cache
def browser() -> Any:
    from playwright.sync_api import sync_playwright

    chromium = OPEN.enter_context(sync_playwright()).chromium
    launched = chromium.launch(executable_path=shutil.which("chromium"), args=BROWSER_FLAGS)
    context = launched.new_context(offline=True, java_script_enabled=False)
    context.route("**/*", lambda route: route.abort())
    return context


def rendered(markup: str) -> str:
    with browser().new_page() as page:
        page.set_content(re.sub(r"(?i)http-equiv", "data-equiv", markup), wait_until="domcontentloaded")
        return page.evaluate(UNFOLDED_TEXT)


def parsed(markup: str) -> str:
    pieces: list[str] = []
    parser = HTMLParser()
    parser.handle_data = pieces.append
    parser.feed(markup)
    parser.close()
    return "".join(pieces)


def markdown_text(path: Path) -> str:
    return parsed(MarkdownIt().enable(["table", "strikethrough"]).render(file_text(path)))


def pdf_text(path: Path) -> str:
    """In reading order and then in the file's own, since either may put a column's lines together."""
    runs = (["pdftotext", *flags, path, "-"] for flags in ([], ["-raw"]))
    return "\n".join(subprocess.run(run, capture_output=True, check=True).stdout.decode() for run in runs)


def word_text(path: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        profile = f"-env:UserInstallation={Path(folder, 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", "txt:Text (encoded):UTF8"]
        subprocess.run([*command, "--outdir", folder, path], capture_output=True, check=True)
        return Path(folder, f"{path.stem}.txt").read_text(encoding="utf-8")


def spoken_text(path: Path) -> str:
    """Without each cue's number, times, tags and speaker."""
    cues = re.findall(r"-->.*\n(?:[^:\n]{1,60}: )?((?:.+\n?)*)", file_text(path).replace("\r", ""))
    return html.unescape(re.sub(r"<[^<>]*>", "", " ".join(cues)))


EXTRACTORS: dict[str, tuple[tuple[str, ...], Callable[[Path], str]]] = {
    "Text": ((".txt",), file_text),
    "Markdown": ((".md", ".markdown", ".mdx"), markdown_text),
    "HTML": ((".html", ".htm", ".xhtml"), lambda path: parsed(file_text(path))),
    "DOCX": ((".docx",), word_text),
    "PDF": ((".pdf",), pdf_text),
    "SRT, VTT": ((".srt", ".vtt"), spoken_text),
}
MATCHES = ("exact", "spacing", "marks", "other")


def forms(text: str) -> tuple[str, str, str]:
    """The text as each kind of match sees it."""
    text = re.sub("[\u00ad\u200b-\u200f\u2060-\u2064\ufeff]", "", unicodedata.normalize("NFKC", text))
    exact = " ".join(re.sub("[‐‑–−]", "-", text).split())
    unspaced = re.sub("[ -]", "", exact)
    return exact, unspaced, re.sub(r"\[[^\[\]]{1,25}\]|[_^]", "", unspaced)


def matches(path: Path, extract: Callable[[Path], str]) -> Iterator[tuple[str, str]]:
    """Each sentence, with how it matches."""
    sentences = cs.analyze(cs.read(path)).sentences
    theirs = forms(extract(path))
    for sentence in sentences:
        found = (ours in text for ours, text in zip(forms(sentence.text), theirs, strict=True))
        yield sentence.text, next((kind for kind, hit in zip(MATCHES, found, strict=False) if hit), "other")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", type=Path, nargs="+", help="files or folders")
    parser.add_argument("--exceptions", action="store_true", help="print each sentence that is not found")
    parser.add_argument("--browser", action="store_true", help="render HTML in Chromium")
    arguments = parser.parse_args()
    if arguments.browser:
        EXTRACTORS["HTML"] = EXTRACTORS["HTML"][0], lambda path: rendered(file_text(path))
    paths = [path for given in arguments.files for path in sorted(given.rglob("*.*")) or [given]]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name, (extensions, extract) in EXTRACTORS.items():
        for path in (path for path in paths if path.suffix.lower() in extensions):
            try:
                found = list(matches(path, extract))
            except InputError as error:
                print(f"Not read: {error}")
                continue
            counts[name].update(["files", *(kind for _, kind in found)])
            for sentence, kind in found:
                if kind == "other" and arguments.exceptions:
                    print(f"{path.name}: {' '.join(sentence.split())}")
    counts["All"] = sum(counts.values(), Counter())
    rows = []
    for name, count in counts.items():
        total = count.total() - count["files"]
        share = 1 - count["other"] / max(total, 1)
        rows.append((name, count["files"], total, *(count[kind] for kind in MATCHES), f"{share:.2%}"))
    print_table(("Format", "Files", "Sentences", *map(str.capitalize, MATCHES), "Found"), rows)


if __name__ == "__main__":
    with OPEN:
        main()
