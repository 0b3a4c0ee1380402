"""A page's bytes to a tree."""

import codecs
import re
from contextlib import suppress
from typing import Any, TypeAlias

from lxml import etree

from comprehensum.readers.decoding import decode
from comprehensum_shared.errors import InputError

Element: TypeAlias = Any

_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_DECLARATION = re.compile(
    rb"<!--.*?(?:-->|\Z)|<body\b|<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=[\s\"']*([\w:.-]+)",
    re.IGNORECASE | re.DOTALL,
)
# The WHATWG Encoding Standard's labels that Python lacks, and the supersets that it means by others.
_LABELS = {
    "windows-874": "cp874",
    "windows-31j": "cp932",
    "x-sjis": "cp932",
    "windows-949": "cp949",
    "x-gbk": "gbk",
    "x-euc-jp": "euc_jp",
    "iso-8859-8-i": "iso8859-8",
    "x-mac-cyrillic": "mac-cyrillic",
}
_SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "iso8859-11": "cp874",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "big5hkscs",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
# A browser reads on after the first two. The parser takes the others to hold all that follows them.
_MISREAD_TAGS = re.compile(r"</(?:body|html)\s*>|<wbr\s*/?>|<(?:embed|source|track)\s[^<>]*>", re.IGNORECASE)
# The parser would end these at a paragraph's start, as it does not end <del>.
_STRIKE = re.compile(r"<(/?)s(?:trike)?(?=[\s>])", re.IGNORECASE)


def decode_page(data: bytes) -> str:
    return decode(data, None if data.startswith(_BYTE_ORDER_MARKS) else _declared_encoding(data))


def parse(markup: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    markup = _STRIKE.sub(r"<\1del", _MISREAD_TAGS.sub("", markup.replace("\0", "")))
    page = etree.fromstring(markup.encode(errors="replace"), parser)
    # The parser drops all that follows such an error.
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log):
        raise InputError("nested too deeply to read (over 2,048 levels)")
    return etree.Element("html") if page is None else page


def text_of(element: Element) -> str:
    text: str = etree.tostring(element, method="text", encoding="unicode", with_tail=False)
    return text


def _declared_encoding(data: bytes) -> str | None:
    first = next((found for found in _DECLARATION.finditer(data) if not found[0].startswith(b"<!--")), None)
    if first and first[1]:
        label = first[1].decode().lower()
        with suppress(LookupError, UnicodeError):
            name = codecs.lookup(_LABELS.get(label, label)).name
            if b"<meta>".decode(name) == "<meta>":  # Otherwise the declaration could not have been read.
                return _SUPERSETS.get(name, name)
    return None
