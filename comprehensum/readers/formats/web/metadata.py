"""A page's title, date and authors."""

import html
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from comprehensum.readers.bylines import split_authors
from comprehensum.readers.dates import parse_date
from comprehensum.readers.formats.prose import tidy
from comprehensum.readers.formats.web.blocks import Block
from comprehensum.readers.formats.web.parsing import Element, text_of
from comprehensum.readers.formats.web.signatures import date_in, is_title, names_in

# Names of <meta> tags and of JSON-LD's fields, the most trusted first.
_TITLES = ("citation_title", "dc.title", "og:title", "title")
_DATES = (
    *("citation_publication_date", "citation_date", "article:published_time", "datepublished"),
    *("dc.date.issued", "dcterms.issued", "dc.date", "dcterms.date", "dcterms.created"),
    *("date", "pubdate", "publishdate", "publish-date"),
)
_AUTHORS = (
    "citation_author",
    "ld:author",
    "dc.creator",
    "dcterms.creator",
    "author",
    "article:author",
    "byl",
)
_WORK = re.compile("Article|Posting|Report|WebPage|Review|Recipe|Book|Thesis")


def document_fields(page: Element, blocks: list[Block], bylines: list[Block]) -> dict[str, Any]:
    stated: dict[str, list[str]] = defaultdict(list)
    for name, value in (*_linked_data(page), *_meta_tags(page)):
        if value := tidy(value):
            stated[name].append(value)
    dated = sorted(bylines, key=lambda line: "updated" in line.text.lower())
    dates = map(parse_date, chain(*(stated[name] for name in _DATES), map(date_in, dated)))
    signed = chain((stated[name] for name in _AUTHORS), map(names_in, bylines))
    return {
        "title": _title([value for name in _TITLES for value in stated[name]], blocks),
        "date": next(filter(None, dates), None),
        "authors": next(filter(None, map(_authors, signed)), ()),
    }


def _title(titles: list[str], blocks: list[Block]) -> str | None:
    """The heading, where a stated title is that and the site's name."""
    title = next(iter(titles), None)
    headings = (block.text for block in blocks if block.level and not block.left_out)
    return next((text for text in islice(headings, 3) if is_title(text, title or "")), title)


def _authors(values: list[str]) -> tuple[str, ...]:
    names = (re.sub(r"(?i)^by:? ", "", value) for value in values if "://" not in value and len(value) < 500)
    return tuple(dict.fromkeys(author for name in names for author in split_authors(name)))


def _meta_tags(page: Element) -> Iterator[tuple[str, str]]:
    for meta in page.iter("meta"):
        name = meta.get("name") or meta.get("property") or meta.get("itemprop") or ""
        yield name.lower(), meta.get("content", "")
    if (title := page.find("head/title")) is not None:
        yield "title", text_of(title)
    for mark in page.xpath("descendant::*/@itemprop[. = 'datePublished']")[:1]:
        dated = mark.getparent()
        yield "datepublished", dated.get("datetime") or dated.get("content") or text_of(dated)


def _linked_data(page: Element) -> Iterator[tuple[str, str]]:
    things: list[dict[str, Any]] = []
    for script in page.iterfind(".//script[@type='application/ld+json']"):
        with suppress(ValueError, RecursionError):
            for top in _as_list(json.loads(script.text or "", strict=False)):
                graph = _as_list(top.get("@graph", top)) if isinstance(top, dict) else []
                things += (thing for thing in graph if isinstance(thing, dict))
    names = {str(thing["@id"]): thing.get("name") for thing in things if "@id" in thing}
    works = [thing for thing in things if _WORK.search(str(thing.get("@type")))]
    for work in sorted(works, key=lambda work: "WebPage" in str(work["@type"]))[:1]:
        authors = (
            author.get("name") or names.get(str(author.get("@id"))) if isinstance(author, dict) else author
            for author in _as_list(work.get("author"))
        )
        fields = [("title", work.get("headline")), ("datepublished", work.get("datePublished"))]
        for name, value in (*fields, *(("ld:author", author) for author in authors)):
            if isinstance(value, str):
                yield name, html.unescape(value)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
