"""A page's title, date and authors."""

import html
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from comprehensum.readers.bylines import split_authors
from comprehensum.readers.dates import find_date, parse_date
from comprehensum.readers.formats.prose import tidy
from comprehensum.readers.formats.web.article import BY_NAMES
from comprehensum.readers.formats.web.blocks import Block
from comprehensum.readers.formats.web.parsing import Element, text_of

# Names of <meta> tags and of JSON-LD's fields, the most trusted first.
_TITLES = ("citation_title", "dc.title", "og:title", "title")
_DATES = """citation_publication_date citation_date article:published_time datepublished dc.date.issued
    dcterms.issued dc.date dcterms.date dcterms.created date pubdate publishdate publish-date""".split()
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
_SIGNED = "descendant-or-self::*[@rel='author' or @itemprop='author' or contains(@class, 'p-author') or contains(@class, 'vcard')]"


def describe(page: Element, blocks: list[Block], bylines: list[Block]) -> dict[str, Any]:
    """Fields for a Document."""
    stated: dict[str, list[str]] = defaultdict(list)
    for name, value in (*_linked_data(page), *_meta_tags(page)):
        if value := tidy(value):
            stated[name].append(value)
    dates = (
        parse_date(value) for value in (*(v for name in _DATES for v in stated[name]), *_dates_in(bylines))
    )
    signed = (*(stated[name] for name in _AUTHORS), *map(_names_in, bylines))
    return {
        "title": _title([value for name in _TITLES for value in stated[name]], blocks),
        "date": next(filter(None, dates), None),
        "authors": next(filter(None, map(_authors, signed)), ()),
    }


def _title(titles: list[str], blocks: list[Block]) -> str | None:
    """The heading, where a stated title is that and the site's name."""
    heading = next((tidy(block.text) for block in blocks if block.level and not block.left_out), "")
    is_named = heading and any(re.match(rf"{re.escape(heading)} [-|–—·»:]+ ", title) for title in titles[:1])
    return heading if is_named else next(iter(titles), None)


def _authors(values: list[str]) -> tuple[str, ...]:
    names = (re.sub(r"(?i)^by:? ", "", value) for value in values if "://" not in value and len(value) < 500)
    return tuple(dict.fromkeys(author for name in names for author in split_authors(name)))


def _meta_tags(page: Element) -> Iterator[tuple[str, str]]:
    for meta in page.iter("meta"):
        name = meta.get("name") or meta.get("property") or meta.get("itemprop") or ""
        yield name.lower(), meta.get("content", "")
    for title in page.xpath("(//title[not(ancestor::svg)])[1]"):
        yield "title", text_of(title)
    for dated in page.xpath("(//*[@itemprop='datePublished'])[1]"):
        yield "datepublished", dated.get("datetime") or dated.get("content") or text_of(dated)


def _linked_data(page: Element) -> Iterator[tuple[str, str]]:
    things: list[dict[str, Any]] = []
    for script in page.xpath("//script[@type='application/ld+json']"):
        with suppress(ValueError, RecursionError):
            for top in _listed(json.loads(script.text or "", strict=False)):
                graph = _listed(top.get("@graph", top)) if isinstance(top, dict) else []
                things += (thing for thing in graph if isinstance(thing, dict))
    names = {str(thing["@id"]): thing.get("name") for thing in things if "@id" in thing}
    works = [thing for thing in things if _WORK.search(str(thing.get("@type")))]
    for work in sorted(works, key=lambda work: "WebPage" in str(work["@type"]))[:1]:
        authors = (
            author.get("name") or names.get(str(author.get("@id"))) if isinstance(author, dict) else author
            for author in _listed(work.get("author"))
        )
        fields = [("title", work.get("headline")), ("datepublished", work.get("datePublished"))]
        for name, value in (*fields, *(("ld:author", author) for author in authors)):
            if isinstance(value, str):
                yield name, html.unescape(value)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _dates_in(bylines: list[Block]) -> Iterator[str]:
    for byline in bylines:
        yield from byline.element.xpath("(time | */time)/@datetime")
        if byline.left_out == "bylines":
            yield find_date(byline.text) or ""


def _names_in(byline: Block) -> list[str]:
    marked = [
        name
        for element in byline.element.xpath(_SIGNED)
        if (name := tidy(text_of(element))) in tidy(byline.text)
    ]
    return (
        marked[-1:]
        if len(marked) > 1 and marked[-1] in marked[0]
        else marked or BY_NAMES.findall(tidy(byline.text))[:1]
    )
