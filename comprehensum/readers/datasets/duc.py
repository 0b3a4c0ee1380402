"""DUC as NIST hands it out, unpacked anywhere under one folder.

d30001t/APW19981016.0240       an SGML article in its cluster's folder (also D0601A, or D0703A-B)
D30001.M.100.T.A               a reference. The last part is a letter; a system's summary has a number there
duc2006_topics.sgml            the queries (also duc2007_UPDATEtopics.sgml, or duc2004.task5.topicsets)
"""

import html
import json
import logging
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from comprehensum.readers.dates import find_date, parse_date
from comprehensum.readers.decoding import decode
from comprehensum.readers.fields import Record
from comprehensum.readers.files import File, find_files
from comprehensum.readers.json_lines import Line
from comprehensum_shared.errors import InputError, located

_CLUSTER = re.compile(r"(d\d{3,5})[a-z]?(-[a-z])?", re.I)
_REFERENCE = re.compile(r"(d\d{3,5}(?:-[a-z])?)\.m\.\d+\.[a-z]\.[a-z]", re.I)
_TOPICS = re.compile(r".*topics.*\.(sgml?|xml)|.*\.topicsets", re.I)
# Under the references' own names, NIST keeps copies among the systems' summaries, and parses of them for BE.
_NOT_REFERENCES = re.compile(r"(?:^|/)(?:BE(?:models)?|[^/]*peers)/")
# APW19981016.0240, WSJ870101-0001 and LA010189-0001. Years of two digits are all before 2000.
_DATED_NAMES = (
    re.compile(r"[A-Z_]+(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)\."),
    re.compile(r"(?:AP|WSJ)(?P<year>\d\d)(?P<month>\d\d)(?P<day>\d\d)-"),
    re.compile(r"LA(?P<month>\d\d)(?P<day>\d\d)(?P<year>\d\d)-"),
)
_DATE_FIELDS = ("DATE_TIME", "DATE", "DATE1", "PUBDATE", "DD")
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
    everything = find_files([folder.resolve()])
    articles, references = _articles_and_references(everything)
    if not articles:
        raise InputError(
            f"{folder}: no DUC clusters here (folders such as d30001t or D0601A); unpack them first"
        )
    with located(str(folder)):
        queries = _queries([file for file in everything if _TOPICS.fullmatch(Path(file.path).name)])
        for topic, files in articles.items():
            for group in (files, references[topic]):
                if len(homes := sorted({Path(file.id).parent.as_posix() for file in group})) > 1:
                    raise InputError(f"{topic} is in both {homes[0]} and {homes[1]}; keep one task a folder")
    for topic, files in sorted(articles.items()):
        name, subject = Path(files[0].path).parent.name, topic.partition("-")[0]
        # In the update task, the reader of set B has seen set A.
        earlier = [other for other in sorted(articles) if other.startswith(f"{subject}-") and other < topic]
        try:
            cluster = {
                "id": name,
                "query": queries.get((subject, topic != subject), queries.get((subject, False))),
                "documents": [_article(file) for file in files],
                "known": [_article(file) for other in earlier for file in articles[other]],
                "references": [_text(file).strip() for file in references[topic]],
            }
        except InputError as error:
            yield Line(name, "", str(error))
        else:
            yield Line(name, json.dumps(cluster))


def _articles_and_references(files: list[File]) -> tuple[dict[str, list[File]], dict[str, list[File]]]:
    """Both by topic."""
    found = [file for file in files if _is_article(Path(file.path))]
    # DUC-2004's five tasks unpack together, and share cluster numbers. The second is the benchmark.
    if second_task := [file for file in found if "tasks1and2" in file.id]:
        if len(second_task) < len(found):
            logging.getLogger("comprehensum").warning("Of DUC-2004's tasks, only task 2 was read.")
        found, files = second_task, [file for file in files if not re.search("models/[1345]/", file.id)]
    articles, references = defaultdict[str, list[File]](list), defaultdict[str, list[File]](list)
    for file in found:
        articles[topic_of(Path(file.path).parent.name)].append(file)
    for file in files:
        if (match := _REFERENCE.fullmatch(Path(file.path).name)) and not _NOT_REFERENCES.search(file.id):
            references[topic_of(match[1])].append(file)
    # Those that NIST gave to ROUGE, where other evaluations hold them too.
    for topic, copies in references.items():
        references[topic] = [file for file in copies if re.search("ROUGE/(.*/)?models/", file.id)] or copies
    return articles, references


def _is_article(path: Path) -> bool:
    is_other = _REFERENCE.fullmatch(path.name) or _TOPICS.fullmatch(path.name)
    return bool(_CLUSTER.fullmatch(path.parent.name)) and not is_other


def _text(file: File) -> str:
    with located(file.id):
        data = file.load()
        try:
            return decode(data, "utf-8")
        except InputError:  # Some references were typed on Windows, and are too short for a guess.
            return decode(data, "cp1252")


def _article(file: File) -> Record:
    sgml = _text(file)
    bodies = _elements(sgml, "LEADPARA") + _elements(sgml, "LP") + _elements(sgml, "TEXT")
    # A few of the Los Angeles Times' articles are only a picture's caption.
    if not (bodies := bodies or _elements(sgml, "GRAPHIC")):
        raise InputError(f"{file.id}: no <TEXT> element, so not one of NIST's articles")
    body = _NOTICE.sub("", "\n\n".join(bodies))
    # Articles without <P> indent each paragraph.
    body, marked = re.subn(r"(?i)</?P>", "\n\n", body)
    paragraphs = map(_plain, re.split(r"\n[ \t]*\n", body if marked else _INDENT.sub("\n\n", body)))
    name = _field(sgml, "DOCNO") or Path(file.path).name
    return {
        "id": name,
        "title": _field(sgml, "HEADLINE") or None,
        "date": _date(name, sgml),
        "text": "\n\n".join(filter(None, paragraphs)),
    }


def _date(name: str, sgml: str) -> str | None:
    """The name comes first, since its order of day and month is certain."""
    for pattern in _DATED_NAMES:
        if found := pattern.match(name):
            return _iso(**found.groupdict())
    for value in (_field(sgml, tag) for tag in _DATE_FIELDS):
        if found := re.fullmatch(r"(\d\d)(\d\d)(\d\d)", value):
            return _iso(*found.groups())
        if date := parse_date(value, day_first=False) or find_date(value):
            return date
    return None


def _iso(year: str, month: str, day: str) -> str | None:
    return parse_date(f"{year if len(year) == 4 else '19' + year}-{month}-{day}")


def _queries(files: list[File]) -> dict[tuple[str, bool], str]:
    """By topic, and by whether they are the update task's, which has the main task's numbers."""
    queries = {}
    for file in files:
        text, update = _text(file), "update" in Path(file.path).name.lower()
        for name, question in re.findall(r"(?m)^(\w+)\t(.+)", text):
            queries[topic_of(name), update] = question.strip()
        for topic in _elements(text, "topic"):
            query = f"{_field(topic, 'title').rstrip('.')}. {_field(topic, 'narr')}"
            queries[topic_of(_field(topic, "num")), update] = query
    return queries


def _elements(sgml: str, tag: str) -> list[str]:
    return re.findall(rf"(?is)<{tag}(?:\s[^<>]*)?>(.*?)(?:</{tag}>|\Z)", sgml)


def _field(sgml: str, tag: str) -> str:
    return _plain(" ".join(_elements(sgml, tag)))


def _plain(sgml: str) -> str:
    return " ".join(html.unescape(_MARKUP.sub(" ", sgml).replace("&MD;", "—")).split())
