"""The main text of a saved web page, through trafilatura."""

import re
import warnings
from collections import Counter
from typing import Any

from lxml import etree, html

from comprehensum.readers.decoding import decode
from comprehensum.readers.formats.prose import Prose, is_running_text
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

with warnings.catch_warnings(action="ignore"):  # About proxies for its downloader, which is never used here.
    from trafilatura import bare_extraction
    from trafilatura.settings import Document as Extraction
    from trafilatura.settings import Extractor

_NOT_PROSE_TAGS = (
    "script",
    "style",
    "template",
    "nav",
    "pre",
    "figcaption",
    "caption",
    "address",
    "rt",
    "rp",
)
_NOT_PROSE_CLASS = re.compile(
    r"(?:^|[\s_-])(?:byline|caption|thumbcaption|credit|hatnote|infobox|navbox|references?|reflist|footnotes"
    r"|editsection|noprint|sr-only|visually-hidden|screen-reader-text|headerlink)(?:$|\s)",
    re.IGNORECASE,
)
_NOTE_MARK = re.compile(r"\[[^\]]{1,25}\]|[\d*†‡]{1,3}")
_TABLE_PARTS = ("table", "thead", "tbody", "tfoot", "tr", "td", "th")
_BLOCKS = {"body", "cell", "div", "head", "item", "list", "p", "quote", "row", "table"}


def read(source: Source) -> list[Document]:
    page = _parse(decode(source.data))
    title = page.findtext(".//title")
    _prune(page)
    _mark_main(page)
    options = Extractor(output_format="python", comments=False)
    # Below this size it runs headings and paragraphs together, so a short page needs a lower one.
    options.min_extracted_size = min(options.min_extracted_size, len(page.text_content()) // 8)
    extracted = bare_extraction(page, options=options)
    prose = Prose(source)
    if isinstance(extracted, Extraction):
        _add_blocks(prose, extracted.body)
    return [prose.document(title)]


def _parse(text: str) -> Any:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        page = html.document_fromstring(text.encode(), parser)
    except etree.ParserError:
        raise InputError("no text") from None
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log):
        raise InputError("the HTML is nested too deeply to read")  # The parser drops all that follows.
    return page


def _prune(page: Any) -> None:
    """Take out what is not prose while the markup still says so."""
    etree.strip_elements(page, *_NOT_PROSE_TAGS, with_tail=False)
    for element in page.xpath("//body//*[@class]"):
        # A wrapper of the whole article may carry such a class, as in "has-caption".
        if _NOT_PROSE_CLASS.search(element.get("class")) and not _holds_prose(element):
            element.drop_tree()
    for hidden in page.xpath("//body//*[@hidden]"):
        if not _holds_prose(hidden):
            hidden.drop_tree()
    for mark in page.xpath("//sup[.//a[contains(@href, '#')]] | //a[contains(@href, '#')][sup]"):
        if _NOTE_MARK.fullmatch(mark.text_content().strip()):
            mark.drop_tree()
    for table in reversed(list(page.iter("table"))):
        cells = table.xpath("tr/td | */tr/td")
        if len(cells) == 1 or (not table.xpath("tr/th | */tr/th") and any(map(_is_column, cells))):
            for part in list(table.iter(*_TABLE_PARTS)):
                part.tag = "div"
        else:
            table.drop_tree()


def _mark_main(page: Any) -> None:
    """Where no element says that it holds the main text, trafilatura keeps no headings and few lists."""
    holder = page.find("body")
    if holder is None or holder.find(".//main") is not None:
        return
    amounts: Counter[Any] = Counter()
    for paragraph in holder.iter("p"):
        amount = len(paragraph.text_content())
        for ancestor in paragraph.iterancestors():
            amounts[ancestor] += amount
    most = 0.9 * amounts[holder]
    while (inner := next((child for child in holder if amounts[child] > most), None)) is not None:
        if any(
            next(child.iter("h1", "h2", "h3"), None) is not None for child in holder if child is not inner
        ):
            break
        holder = inner
    main = html.Element("main")
    main.text, holder.text = holder.text, None
    main.extend(list(holder))
    holder.append(main)


def _holds_prose(element: Any) -> bool:
    return sum(is_running_text(paragraph.text_content()) for paragraph in element.iter("p")) >= 2


def _is_column(cell: Any) -> bool:
    return len(cell.findall(".//p")) >= 2 or is_running_text(" ".join(cell.text_content().split()))


def _add_blocks(prose: Prose, element: Any) -> None:
    if element.tag == "head":
        level = element.get("rend", "")[1:]
        prose.heading("".join(element.itertext()), int(level) if level.isdigit() else 6)
        return
    pieces = [element.text or ""]
    for child in element:
        if child.tag in _BLOCKS:
            _add_text(prose, pieces)
            _add_blocks(prose, child)
            pieces = []
        elif child.tag == "lb":
            pieces.append("\0")
        elif child.tag != "del" and (child.tag != "code" or element.tag != "body"):
            pieces += child.itertext()
        pieces.append(child.tail or "")
    _add_text(prose, pieces)


def _add_text(prose: Prose, pieces: list[str]) -> None:
    """Two line breaks end a paragraph; one is a space."""
    for paragraph in re.split(r"\0\s*\0", "".join(pieces)):
        prose.paragraph(paragraph.replace("\0", " "))
