"""DOCX, through python-docx, as it reads with every tracked change accepted."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

import docx
from docx.oxml.ns import qn
from lxml import etree

from comprehensum.readers import limits
from comprehensum.readers.formats.headings import depth, has_usual_name
from comprehensum.readers.formats.prose import Prose, ends_sentence, is_running_text
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

_P, _T, _TABLE, _VALUE = map(qn, ("w:p", "w:t", "w:tbl", "w:val"))
_BOX = qn("w:txbxContent")
_SIGNS = {qn("w:tab"): " ", qn("w:ptab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_STYLE, _OUTLINE, _LIST = (f"{qn('w:pPr')}/{qn(name)}" for name in ("w:pStyle", "w:outlineLvl", "w:numPr"))
_GONE = (
    *map(qn, ("w:del", "w:moveFrom", "w:rt")),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
)
_UNSEEN = (
    "//w:r[w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]]"
    " | //w:sdt[w:sdtPr/w:showingPlcHdr or w:sdtPr/w:bibliography or w:sdtPr//w:docPartGallery]"
    "[not(w:sdtPr//w:docPartGallery[@w:val!='Table of Contents' and @w:val!='Bibliographies'])]"
)

_HEADING_STYLE = re.compile(r"head(?:ing)? ?([1-9a-f])$|title$")
_NOT_PROSE_STYLE = re.compile(
    r"caption|\bcode|code$|preformatted|verbatim|^toc|table of |^index|bibliograph"
    r"|^(?:author|date|byline|subtitle)|^(?:header|footer)$|(?:foot|end)note"
)
_NOT_PROSE = -1
_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"


def read(source: Source) -> list[Document]:
    document = _open(source.data)
    roles = _style_roles(document.styles.element)
    body = document.element.body
    etree.strip_elements(body, *_GONE, with_tail=False)
    for unseen in body.xpath(_UNSEEN):
        unseen.getparent().remove(unseen)
    prose = Prose(source)
    for paragraph in _paragraphs(body):
        text = "".join(
            _SIGNS.get(node.tag) or node.text or "" for node in paragraph.iter(_T, *_SIGNS)
        ).strip()
        style = paragraph.find(_STYLE)
        role = _outline_level(paragraph) or (style is not None and roles.get(style.get(_VALUE)))
        if role == _NOT_PROSE or not text:
            continue
        # People also give whole paragraphs a heading's style.
        if (level := role or _typed_heading_level(paragraph, text)) and len(text) < 200:
            prose.heading(text, level)
        else:
            for part in re.split(r"\n\s*\n", text):
                prose.paragraph(part)
    return [prose.document()]


def _open(data: bytes) -> Any:
    if data.startswith(_OLD_OR_ENCRYPTED):
        raise InputError("protected by a password, or an old .doc file; save it as a plain DOCX")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than a part's stated size.
            size = sum(part.file_size for part in archive.infolist())
        limits.check_size(size, limits.MAX_UNPACKED_BYTES, "an unpacked DOCX")
        document = docx.Document(io.BytesIO(data))
        if document.element.body is not None:
            return document
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        etree.LxmlError,
        AttributeError,
        EOFError,
        LookupError,
        RuntimeError,
        ValueError,
    ):
        pass
    raise InputError("not a DOCX file, or a damaged one")


def _style_roles(styles: Any) -> dict[str, int]:
    """For each style, a heading's level, _NOT_PROSE or 0. A title is level 1, so "Heading 1" is level 2."""
    by_id = {style.styleId: style for style in styles.style_lst}
    roles = {}
    for id, style in by_id.items():
        role = 0
        for _ in range(10):  # Styles inherit, in a broken file in a circle.
            name = (style.name_val or "").lower()
            if _NOT_PROSE_STYLE.search(name):
                role = _NOT_PROSE
            elif found := _HEADING_STYLE.search(name):
                named = "123456789abcdef".index(found[1]) % 9 + 2 if found[1] else 0
                role = named or (1 if name == "title" or "chapter" in name else 9)
            else:
                role = _outline_level(style)
            if role or (style := by_id.get(style.basedOn_val)) is None:
                break
        roles[id] = role
    return roles


def _outline_level(element: Any) -> int:
    outline = element.find(_OUTLINE)
    value = "" if outline is None else outline.get(_VALUE, "")
    return int(value) + 2 if re.fullmatch("[0-8]", value) else 0


def _typed_heading_level(paragraph: Any, text: str) -> int:
    """A heading made without a style: a short line in bold, or one of the usual names."""
    if len(text) > 80:
        return 0
    usual = has_usual_name(text)
    if not usual and (ends_sentence(text) or paragraph.find(_LIST) is not None):
        return 0
    bold = not paragraph.xpath(
        ".//w:r[w:t[normalize-space()]][not(w:rPr/w:b[not(@w:val='0' or @w:val='false')])]"
    )
    if bold or (usual and paragraph.find(_LIST) is None):
        return (depth(text) or (1 if usual else 8)) + 1
    return 0


def _paragraphs(parent: Any) -> Iterator[Any]:
    """In reading order, through content controls, text boxes, and tables that only lay out the page."""
    for child in parent:
        if child.tag == _P:
            boxes = list(child.iter(_BOX))
            for box in boxes:
                box.getparent().remove(box)
            yield child
            for box in boxes:
                yield from _paragraphs(box)
        elif child.tag == _TABLE:
            cells = child.xpath("w:tr/w:tc | w:tr/w:sdt/*/w:tc | w:sdt/*/w:tr/w:tc")
            for cell in cells:
                if len(cells) == 1 or is_running_text(" ".join(node.text or "" for node in cell.iter(_T))):
                    yield from _paragraphs(cell)
        else:
            yield from _paragraphs(child)
