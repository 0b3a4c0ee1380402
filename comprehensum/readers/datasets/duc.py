"""DUC as NIST hands it out, unpacked anywhere under one folder.

d30001t/APW19981016.0240       an SGML article in its cluster's folder (also D0601A, or D0703A-B)
D30001.M.100.T.A               a reference. The last part is a letter; a system's summary has a number there
duc2006_topics.sgml            the queries
"""

import html
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from comprehensum.readers.decoding import decode
from comprehensum.readers.fields import Record
from comprehensum.readers.files import File, find_files
from comprehensum.readers.json_lines import Line
from comprehensum_shared.errors import InputError, located

_CLUSTER = re.compile(r"(d\d{3,5})[a-z]?(-[a-z])?", re.I)
_REFERENCE = re.compile(r"(d\d{3,5}(?:-[a-z])?)\.m\.\d+\.[a-z]\.[a-z]", re.I)
_TOPICS = re.compile(r".*topics.*\.(sgml?|xml)", re.I)
_INDENT = re.compile(r"\n(?=\t|  )")
# What the wire services left in the text: notices to editors, and typesetting codes.
_NOTICE = re.compile(r"<ANNOTATION>.*?(?:</ANNOTATION>|\Z)", re.I | re.S)
_MARKUP = re.compile(r"</?[A-Z][^<>]*>|&(?:LR|UR|Q[LCR]|HT);", re.I)


def topic_of(name: str) -> str:
    """The one name behind d30001t, d30001 and D30001: NIST adds the selector's letter only in places."""
    match = _CLUSTER.fullmatch(name)
    return "".join(match.groups("")).lower() if match else name


def duc_lines(folder: Path) -> Iterator[Line]:
    """Each cluster as a line of JSON, with its folder's name for an id."""
    articles: defaultdict[str, list[File]] = defaultdict(list)
    references: defaultdict[str, list[File]] = defaultdict(list)
    queries: dict[str, str] = {}
    for file in find_files([folder.resolve()], None):
        path = Path(file.path)
        if match := _REFERENCE.fullmatch(path.name):
            # NIST copies the references in among the systems' summaries too.
            if "peers" not in Path(file.id).parts:
                references[topic_of(match[1])].append(file)
        elif _TOPICS.fullmatch(path.name):
            with located(str(folder)):
                queries |= _queries(_text(file))
        elif _CLUSTER.fullmatch(path.parent.name):
            articles[topic_of(path.parent.name)].append(file)
    if not articles:
        raise InputError(
            f"{folder}: no DUC clusters here (folders such as d30001t or D0601A); unpack them first"
        )
    for topic, files in articles.items():
        for group in (files, references[topic]):
            if len(homes := sorted({str(Path(file.id).parent) for file in group})) > 1:
                raise InputError(
                    f"{folder}: {topic} is in both {homes[0]} and {homes[1]}; keep one task a folder"
                )
    for topic, files in sorted(articles.items()):
        name, subject = Path(files[0].path).parent.name, topic.partition("-")[0]
        # In the update task, the reader of set B has seen set A.
        earlier = [other for other in sorted(articles) if other.startswith(f"{subject}-") and other < topic]
        try:
            cluster = {
                "id": name,
                "query": queries.get(subject),
                "documents": [_article(file) for file in files],
                "known": [_article(file) for other in earlier for file in articles[other]],
                "references": [_text(file).strip() for file in references[topic]],
            }
        except InputError as error:
            yield Line(name, "", str(error))
        else:
            yield Line(name, json.dumps(cluster))


def _text(file: File) -> str:
    with located(file.id):
        return decode(file.load())


def _article(file: File) -> Record:
    sgml = _text(file)
    if not (bodies := _elements(sgml, "LEADPARA") + _elements(sgml, "LP") + _elements(sgml, "TEXT")):
        raise InputError(f"{file.id}: no <TEXT> element, so not one of NIST's articles")
    body = _NOTICE.sub("", "\n\n".join(bodies))
    # Articles without <P> indent each paragraph.
    body, marked = re.subn(r"(?i)</?P>", "\n\n", body)
    paragraphs = map(_plain, re.split(r"\n[ \t]*\n", body if marked else _INDENT.sub("\n\n", body)))
    return {
        "id": _field(sgml, "DOCNO") or Path(file.path).name,
        "title": _field(sgml, "HEADLINE") or None,
        "text": "\n\n".join(filter(None, paragraphs)),
    }


def _queries(sgml: str) -> dict[str, str]:
    return {
        topic_of(_field(topic, "num")): f"{_field(topic, 'title').rstrip('.')}. {_field(topic, 'narr')}"
        for topic in _elements(sgml, "topic")
    }


def _elements(sgml: str, tag: str) -> list[str]:
    return re.findall(rf"(?is)<{tag}(?:\s[^<>]*)?>(.*?)(?:</{tag}>|\Z)", sgml)


def _field(sgml: str, tag: str) -> str:
    return _plain(" ".join(_elements(sgml, tag)))


def _plain(sgml: str) -> str:
    return " ".join(html.unescape(_MARKUP.sub(" ", sgml).replace("&MD;", "—")).split())
