"""The calls into PDFium. Its raw interface is used because a page takes several calls for every line."""

import ctypes
import re
from bisect import bisect_right
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice, repeat
from typing import Any, Literal, NamedTuple

import pypdfium2.raw as raw

from comprehensum_shared.errors import InputError

BREAK = "\ufffe"
"""PDFium's stand-in for a hyphen and the line end after it."""
FILLER = "\u2060"
"""Holds a place, so that positions in a page's text stay those of PDFium."""

_OBJECT = re.compile(rb" \d obj\b")
_LINE = re.compile(r"[^\r\n]+")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_BOLD = re.compile(
    rb"bold|black|heavy|demi|medi(?!um)|cm(?:ss)?bx|cmb\d|sf[bs]x|[a-z]TB$|[.-]B$", re.IGNORECASE
)
_ITALIC = re.compile(rb"ital|oblique|cm(?:bx)?(?:ti|sl)\d|sf[bt]i\d|[a-z]TI$|[.-](?:I|It)$", re.IGNORECASE)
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
_count_runs = _unchecked(raw.FPDFText_CountRects)
_is_unmapped = _unchecked(raw.FPDFText_HasUnicodeMapError)
_text_object = _unchecked(raw.FPDFText_GetTextObject, ctypes.c_void_p)
_page_object = _unchecked(raw.FPDFPage_GetObject, ctypes.c_void_p)
_render_mode = _unchecked(raw.FPDFTextObj_GetTextRenderMode)
_fill_colour = _unchecked(raw.FPDFPageObj_GetFillColor)
_COLOUR = (ctypes.c_uint * 4)()
_CHANNELS = [ctypes.byref(_COLOUR, at * ctypes.sizeof(ctypes.c_uint)) for at in range(4)]
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_NAME_BYTES = ctypes.c_ulong(256)


class Font(NamedTuple):
    bold: bool
    italic: bool
    fixed: bool
    dingbats: bool
    symbol: bool


class Bookmark(NamedTuple):
    title: str
    page: int
    level: int


class Drawing(NamedTuple):
    """Anything on a page but text."""

    left: float
    bottom: float
    right: float
    top: float
    is_picture: bool


@lru_cache(maxsize=1024)
def _font(name: bytes) -> Font:
    bold, italic, fixed = (bool(pattern.search(name)) for pattern in (_BOLD, _ITALIC, _FIXED))
    return Font(bold, italic, fixed, b"dings" in name or b"Dingbats" in name, b"Symbol" in name)


def paint(item: int) -> Literal["none", "white", "ink"]:
    handle = ctypes.c_void_p(item)
    mode = _render_mode(handle)
    if mode > raw.FPDF_TEXTRENDERMODE_FILL or not _fill_colour(handle, *_CHANNELS):
        return "none" if mode in _UNPAINTED else "ink"
    if not _COLOUR[3]:
        return "none"
    return "white" if _COLOUR[0] > 250 and _COLOUR[1] > 250 and _COLOUR[2] > 250 else "ink"


class Page:
    """A page's text, and the place and font of the character at any position in it."""

    def __init__(self, page: Any, text_page: Any) -> None:
        self._page, self._text_page = page, text_page
        count = max(raw.FPDFText_CountChars(text_page), 0)
        units = (ctypes.c_ushort * (count + 1))()
        length = max(raw.FPDFText_GetText(text_page, 0, count, units) - 1, 0)
        text = bytes(units)[: 2 * length].decode("utf-16-le", "replace")
        text = text if len(text) == length else _ASTRAL.sub(rf"\g<0>{FILLER}", text)
        self.text = text if length == count else self._with_skipped(text, count)
        self.height: float = raw.FPDF_GetPageHeightF(page)
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._box_at, self._matrix_at = ctypes.byref(self._box), ctypes.byref(self._matrix)
        self._name = ctypes.create_string_buffer(_NAME_BYTES.value)
        self._part_from_stamp()

    def _part_from_stamp(self) -> None:
        """PDFium may run a stamp that is drawn first into the page's own first line."""
        for line in islice(_LINE.finditer(self.text), 3):
            for space in re.finditer(r"(?<=[^\W\d_]{3}) (?=\w)", line[0][:60]):
                at = line.start() + space.start()
                box = self.box(at - 1)
                left, bottom, height = box.left, box.bottom, box.top - box.bottom
                box = self.box(at + 1)
                if box.top < bottom and box.right < left - 3 * height:
                    self.text = f"{self.text[:at]}\n{self.text[at + 1 :]}"

    def _with_skipped(self, text: str, count: int) -> str:
        """PDFium leaves characters with no Unicode value out of the text. Each comes back as a NUL."""

        def skipped(at: int) -> int:
            return int(raw.FPDFText_GetCharIndexFromTextIndex(self._text_page, at)) - at

        pieces, start, restored = [], 0, 0
        while start < len(text):
            missing = skipped(start)
            end = bisect_right(range(len(text)), missing, start + 1, key=skipped)
            pieces += ["\0" * (missing - restored), text[start:end]]
            start, restored = end, missing
        return "".join(pieces).ljust(count, "\0")

    def box(self, at: int) -> Any:
        """Has left, right, top and bottom. The next call overwrites it."""
        _char_box(self._text_page, at, self._box_at)
        return self._box

    def style(self, at: int) -> tuple[Any, float, Font]:
        """The text matrix, which the next call overwrites; the font's size before that matrix; the font."""
        text_page = self._text_page
        _char_matrix(text_page, at, self._matrix_at)
        return self._matrix, _font_size(text_page, at), _font(self.font_name(at))

    def font_name(self, at: int) -> bytes:
        return self._name.value if _font_name(self._text_page, at, self._name, _NAME_BYTES, None) else b""

    def size(self, at: int) -> float:
        _char_matrix(self._text_page, at, self._matrix_at)
        return float(abs(_font_size(self._text_page, at) * self._matrix.d))

    def advance(self, at: int) -> float:
        """From this character to the next, as a share of its size. An italic's box is wider than that."""
        ours, theirs, height = (ctypes.c_double() for _ in range(3))
        for place, across in ((at, ours), (at + 1, theirs)):
            raw.FPDFText_GetCharOrigin(self._text_page, place, across, height)
        return (theirs.value - ours.value) / max(self.size(at), 1)

    def baseline(self, at: int) -> float:
        _char_matrix(self._text_page, at, self._matrix_at)
        return self._matrix.f  # type: ignore[no-any-return]

    def runs(self, start: int, length: int) -> int:
        """In how many pieces this text was drawn. One piece has one font and one baseline."""
        return _count_runs(self._text_page, start, length)  # type: ignore[no-any-return]

    def is_unmapped(self, at: int) -> bool:
        """Whether the character is only a glyph's number in its font."""
        return bool(_is_unmapped(self._text_page, at) == 1)

    def items(self, positions: Iterable[int]) -> list[int | None]:
        """The object that drew each character. A space that PDFium inferred has none."""
        return list(map(_text_object, repeat(self._text_page), positions))

    def all_items(self) -> list[int]:
        """In the order drawn."""
        return list(map(_page_object, repeat(self._page), range(raw.FPDFPage_CountObjects(self._page))))

    def bounds(self, item: int) -> tuple[float, float, float, float]:
        left, bottom, right, top = edges = [ctypes.c_float() for _ in range(4)]
        raw.FPDFPageObj_GetBounds(ctypes.cast(item, raw.FPDF_PAGEOBJECT), *edges)
        return left.value, bottom.value, right.value, top.value

    def drawings(self) -> Iterator[Drawing]:
        """Those that show on white paper."""
        for item in self.all_items():
            kind = raw.FPDFPageObj_GetType(ctypes.cast(item, raw.FPDF_PAGEOBJECT))
            if kind != raw.FPDF_PAGEOBJ_TEXT and (kind != raw.FPDF_PAGEOBJ_PATH or paint(item) == "ink"):
                yield Drawing(*self.bounds(item), kind in (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_FORM))

    def has_drawing(self) -> bool:
        return bool(raw.FPDFPage_CountObjects(self._page) > 0)


def _string(get: Callable[..., int], *arguments: Any) -> str:
    size = get(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    get(*arguments, buffer, size)
    return " ".join(buffer.raw.decode("utf-16-le", "ignore").replace("\0", "").split())


class File:
    def __init__(self, document: Any) -> None:
        self._document = document

    def __len__(self) -> int:
        return max(int(raw.FPDF_GetPageCount(self._document)), 0)

    def pages(self) -> Generator[Page, None, None]:
        """Each is good until the next one is taken."""
        for index in range(len(self)):
            page = raw.FPDF_LoadPage(self._document, index)
            if not page:
                raise InputError(f"page {index + 1} of the PDF is damaged")
            text_page = raw.FPDFText_LoadPage(page)
            try:
                yield Page(page, text_page)
            finally:
                raw.FPDFText_ClosePage(text_page)
                raw.FPDF_ClosePage(page)

    def metadata(self) -> dict[str, str]:
        names = ("Title", "Author", "Creator", "Producer", "CreationDate")
        return {name: _string(raw.FPDF_GetMetaText, self._document, name.encode()) for name in names}

    def bookmarks(self) -> list[Bookmark]:
        document, found, seen = self._document, [], set()
        waiting = [(raw.FPDFBookmark_GetFirstChild(document, None), 1)]
        while waiting:
            mark, level = waiting.pop()
            if not mark or (address := ctypes.addressof(mark.contents)) in seen:  # They may form a circle.
                continue
            seen.add(address)
            if target := raw.FPDFBookmark_GetDest(document, mark):
                page = raw.FPDFDest_GetDestPageIndex(document, target) + 1
                found.append(Bookmark(_string(raw.FPDFBookmark_GetTitle, mark), page, level))
            waiting.append((raw.FPDFBookmark_GetNextSibling(document, mark), level))
            waiting.append((raw.FPDFBookmark_GetFirstChild(document, mark), level + 1))
        return found


@contextmanager
def open_file(data: bytes) -> Iterator[File]:
    """PDFium is not thread-safe, even across files."""
    if b"%PDF-" not in data[:1024]:
        raise InputError("not a PDF, whatever its name says")
    # PDFium would mend such a file, and give part of its text as if that were all.
    end = max(data.rfind(b"%%EOF"), data.rfind(b"startxref"))
    if end < 0 or _OBJECT.search(data, end):
        raise InputError("the PDF is cut short; download or copy it again")
    size = min(len(data), end + 64)  # PDFium looks for the index only near the end, so padding must go.
    document = raw.FPDF_LoadMemDocument64(data, size, None)
    if not document:
        locked = raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise InputError("the PDF is encrypted; save a copy with no password" if locked else "a damaged PDF")
    try:
        yield File(document)
    finally:
        raw.FPDF_CloseDocument(document)
