"""The blocks of a DOCX's main part, and of the files that are embedded in it (w:altChunk)."""

import codecs
import email
from contextlib import suppress
from email.message import Message

from comprehensum.readers.decoding import decode
from comprehensum.readers.formats.web.parsing import decode_page
from comprehensum.readers.formats.word.blocks import Block, Body
from comprehensum.readers.formats.word.markup import Element, W
from comprehensum.readers.formats.word.package import DAMAGED, Package
from comprehensum.readers.formats.word.styles import Styles
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError, located

_DEEPEST = 10
_HTML_WEIGHT = 8
"""An HTML tag takes about this many times the memory of one of Word's."""


def read_blocks(package: Package, source: Source, depth: int = 0) -> list[Block]:
    if depth > _DEEPEST:
        raise InputError(f"nested deeper than the limit of {_DEEPEST} levels")
    main = package.links().get("officeDocument", "word/document.xml")
    links = package.links(main)
    blocks = []
    for block in _own_blocks(package, main, links):
        if not block.chunk:
            blocks.append(block)
        elif block.chunk not in links:
            source.omissions.append("only an embedded part: it is missing from the file")
        elif (data := package.read(name := links[block.chunk])).startswith(b"PK"):
            blocks += read_blocks(Package(data, package.unpacked), source, depth + 1)
        elif data.lstrip().startswith(rb"{\rtf") or name.endswith(".xml"):
            source.omissions.append(f"only the embedded {name}: open and save the file in Word to convert it")
        elif data:
            with located(name):
                blocks += _embedded_text(package, name, data)
    return blocks


def _own_blocks(package: Package, main: str, links: dict[str, str]) -> list[Block]:
    if (body := package.xml(main).find(f"{W}body")) is None:
        raise InputError(DAMAGED)
    styles = package.xml(links.get("styles", "word/styles.xml"))
    blocks = Body(body, Styles(styles, lambda: _has_backdrop(package, body, links))).blocks()
    for kind in ("footnotes", "endnotes"):
        if notes := "".join(package.xml(links.get(kind, "")).itertext(f"{W}t")):
            blocks.append(Block(notes, kind=kind))
    return blocks


def _has_backdrop(package: Package, body: Element, links: dict[str, str]) -> bool:
    """A page colour, or a floating shape. Only a layout would show which text that lies under."""
    margins = (package.xml(name) for name in set(links.values()) if "header" in name or "footer" in name)
    colour = body.getparent().find(f"{W}background")
    if colour is not None and (len(colour) > 0 or colour.get(f"{W}color", "").lower() != "ffffff"):
        return True
    return any(next(part.iter("{*}anchor", f"{W}pict"), None) is not None for part in (body, *margins))


def _embedded_text(package: Package, name: str, data: bytes) -> list[Block]:
    if name.endswith((".mht", ".mhtml")) or data.lstrip()[:13].lower() == b"mime-version:":
        package.unpacked.add_nodes(data.count(b"\n"))
        text = _page_of(email.message_from_bytes(data.lstrip()))
    elif name.endswith(".txt") or b"<" not in data[:1000]:
        package.unpacked.add_nodes(data.count(b"\n") + data.count(b"\r"))
        return [Block(line) for line in decode(data).split("\n")]
    else:
        text = decode_page(data)
    package.unpacked.add_nodes(_HTML_WEIGHT * (text.count("<") + text.count("=")))
    return [Block(html=text)]


def _page_of(archive: Message) -> str:
    for part in archive.walk():
        if part.get_content_type() == "text/html" and isinstance(
            page := part.get_payload(decode=True), bytes
        ):
            with suppress(LookupError):  # Then the page's own declaration decides.
                return decode(page, codecs.lookup(part.get_content_charset("")).name)
            return decode_page(page)
    raise InputError("it holds no web page")
