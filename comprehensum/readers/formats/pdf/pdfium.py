"""The calls into PDFium. Its raw interface is used because a page takes several calls for every line."""

import ctypes
import re
import threading
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from comprehensum_shared.errors import InputError

BREAK = "\ufffe"
"""PDFium's stand-in for a hyphen and the line end after it."""
FILLER = "\u2060"
"""Holds a place, so that positions in a page's text stay those of PDFium."""

_LOCK = threading.Lock()
"""PDFium is not thread-safe, even across documents."""
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_BOLD = re.compile(
    rb"bold|black|heavy|demi|medi(?!um)|cm(?:ss)?bx|cmb\d|sf[bs]x|[a-z]TB$|[.-]B$", re.IGNORECASE
)
_FIXED = re.compile(
    rb"mono(?!type)|courier|consol|menlo|typewriter|cm(?:sl|i)?tt|sf[ist]t\d|txtt|MonL", re.IGNORECASE
)


def _unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    """The same C function without ctypes' argument conversion, which takes longer than the call itself."""
    return ctypes.cast(function, ctypes.PYFUNCTYPE(result))


_char_box = _unchecked(raw.FPDFText_GetLooseCharBox)
_char_matrix = _unchecked(raw.FPDFText_GetMatrix)
_font_size = _unchecked(raw.FPDFText_GetFontSize, ctypes.c_double)
_font_name = _unchecked(raw.FPDFText_GetFontInfo, ctypes.c_ulong)
_NAME_BYTES = ctypes.c_ulong(256)


class Font(NamedTuple):
    bold: bool
    fixed: bool
    dingbats: bool


@lru_cache(maxsize=1024)
def _font(name: bytes) -> Font:
    return Font(bool(_BOLD.search(name)), bool(_FIXED.search(name)), b"dings" in name or b"Dingbats" in name)


class Page:
    """A page's text, and the place and font of the character at any position in it."""

    def __init__(self, page: Any, text_page: Any) -> None:
        self._page, self._text_page = page, text_page
        count = max(raw.FPDFText_CountChars(text_page), 0)
        units = (ctypes.c_ushort * (count + 1))()
        length = max(raw.FPDFText_GetText(text_page, 0, count, units) - 1, 0)
        text = bytes(units)[: 2 * length].decode("utf-16-le", "replace")
        self.text = text if len(text) == length else _ASTRAL.sub(rf"\g<0>{FILLER}", text)
        self.height: float = raw.FPDF_GetPageHeightF(page)
        self._skips = length != count  # Characters with no Unicode value are left out of the text.
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._box_at, self._matrix_at = ctypes.byref(self._box), ctypes.byref(self._matrix)
        self._name = ctypes.create_string_buffer(_NAME_BYTES.value)

    def box(self, at: int) -> Any:
        """Has left, right, top and bottom. The next call overwrites it."""
        if self._skips:
            at = raw.FPDFText_GetCharIndexFromTextIndex(self._text_page, at)
        _char_box(self._text_page, at, self._box_at)
        return self._box

    def style(self, at: int) -> tuple[Any, float, Font]:
        """The text matrix, which the next call overwrites; the font's size before that matrix; the font."""
        text_page = self._text_page
        if self._skips:
            at = raw.FPDFText_GetCharIndexFromTextIndex(text_page, at)
        _char_matrix(text_page, at, self._matrix_at)
        named = _font_name(text_page, at, self._name, _NAME_BYTES, None)
        return (
            self._matrix,
            _font_size(text_page, at),
            _font(self._name.value if named else b""),
        )

    def has_drawing(self) -> bool:
        return bool(raw.FPDFPage_CountObjects(self._page) > 0)


@contextmanager
def open_pages(data: bytes) -> Iterator[Iterator[Page]]:
    """Each page is good until the next one is taken."""
    if b"%PDF-" not in data[:1024]:
        raise InputError("not a PDF, whatever its name says")
    # PDFium would mend such a file, and give part of its text as if that were all.
    if not re.search(rb"%%EOF|startxref", data.rstrip(b"\0")[-4096:]):
        raise InputError("the PDF is cut short; download or copy it again")
    with _LOCK:
        document = raw.FPDF_LoadMemDocument64(data, len(data), None)
        if not document:
            locked = raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise InputError(
                "the PDF is encrypted; save a copy with no password" if locked else "a damaged PDF"
            )

        def pages() -> Generator[Page, None, None]:
            for index in range(raw.FPDF_GetPageCount(document)):
                page = raw.FPDF_LoadPage(document, index)
                if not page:
                    raise InputError(f"page {index + 1} of the PDF is damaged")
                text_page = raw.FPDFText_LoadPage(page)
                try:
                    yield Page(page, text_page)
                finally:
                    raw.FPDFText_ClosePage(text_page)
                    raw.FPDF_ClosePage(page)

        try:
            with closing(pages()) as stream:
                yield stream
        finally:
            raw.FPDF_CloseDocument(document)
