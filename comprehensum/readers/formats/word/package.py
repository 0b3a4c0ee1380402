"""The parts of a DOCX. Only those that are asked for are unpacked, so pictures and dead links do no harm."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import unquote

from lxml import etree

from comprehensum.readers import limits
from comprehensum.readers.formats.word.markup import Element
from comprehensum_shared.errors import InputError

DAMAGED = "not a DOCX file, or a damaged one"

_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"
_USUAL_NAMESPACES = {
    b"http://purl.oclc.org/ooxml/%s/%s" % name: b"http://schemas.openxmlformats.org/%s/2006/%s" % name
    for name in (
        (b"wordprocessingml", b"main"),
        (b"officeDocument", b"math"),
        (b"officeDocument", b"relationships"),
    )
}
"""Strict OOXML is the same markup under other namespaces."""


@dataclass(slots=True)
class Unpacked:
    """How much a file has unpacked so far, with the files embedded in it."""

    size: int = 0
    nodes: int = 0

    def add_size(self, size: int) -> None:
        self.size += size
        limits.check_size(self.size, limits.MAX_UNPACKED_BYTES, "an unpacked DOCX, not counting pictures")

    def add_nodes(self, nodes: int) -> None:
        self.nodes += nodes
        limits.check_count(self.nodes, limits.MAX_XML_NODES, "tags and attributes in a DOCX")


class Package:
    def __init__(self, data: bytes, unpacked: Unpacked) -> None:
        if data.startswith(_OLD_OR_ENCRYPTED):
            raise InputError("protected by a password, or an old .doc file; save it as a plain DOCX")
        with _unzipping():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {_key(part.filename): part for part in self._archive.infolist()}
        self.unpacked = unpacked

    def links(self, name: str = "") -> dict[str, str]:
        """The parts that a part, or the package, refers to: by each link's id, and by its kind ("styles")."""
        folder, file = posixpath.split(name)
        found: dict[str, str] = {}
        for link in self.xml(posixpath.join(folder, "_rels", f"{file}.rels")):
            target = _key(posixpath.join(folder, link.get("Target", "").replace("\\", "/")))
            if target in self._parts:
                found[link.get("Id")] = target
                found.setdefault(link.get("Type", "").rpartition("/")[2], target)
        return found

    def read(self, name: str) -> bytes:
        """A part that is missing is empty."""
        if (part := self._parts.get(name)) is None:
            return b""
        # Word knows no other methods, and zipfile unpacks them without a bound.
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(DAMAGED)
        self.unpacked.add_size(part.file_size)
        with _unzipping(), self._archive.open(part) as stream:
            return stream.read(part.file_size)

    def xml(self, name: str) -> Element:
        data = self.read(name)
        self.unpacked.add_nodes(sum(map(data.count, b"<=&")))
        for strict, usual in _USUAL_NAMESPACES.items():
            data = data.replace(strict, usual)
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        try:
            return etree.fromstring(data.lstrip() or b"<empty/>", parser)
        except etree.XMLSyntaxError as error:
            if "Excessive depth" in str(error):
                raise InputError("nested deeper than the limit of 256 levels") from None
            if "XML_PARSE_HUGE" in str(error):
                raise InputError("over the limit of 10 MB for one run of text in a DOCX") from None
            raise InputError(DAMAGED) from None


@contextmanager
def _unzipping() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError):
        raise InputError(DAMAGED) from None


def _key(name: str) -> str:
    return posixpath.normpath(unquote(name).replace("\\", "/")).lstrip("/").lower()
