"""An XLSX file as Excel shows it. calamine reads hidden cells and struck words, and takes 10⁶ for 106."""

import html
import io
import re
import zipfile

from comprehensum.readers.formats.scripts import Scripts, subscript

_ON = r"""=["'](?:1|true)["']"""
_HOLDS_CELLS = re.compile(r"xl/(?:worksheets/[^/]+|sharedStrings)\.xml")
_SIGNS = (b"<strike", b"<vertAlign", b'hidden="1"', b'hidden="true"')
_RICH_TEXT = re.compile(r"<(si|is)>\s*(?=<r>)(.*?)</\1>", re.DOTALL)
_RUN = re.compile(r"<r>\s*(<rPr>.*?</rPr>)?\s*<t(?: [^>]*)?(?<!/)>([^<]*)</t>", re.DOTALL)
_STRUCK = re.compile(rf"<strike(?: val{_ON})? ?/?>")
# The rows and columns of a group that is folded up are one click away.
_HIDDEN = rf"(?![^>]*outlineLevel=.[1-9])(?=[^>]* hidden{_ON}) [^>]*"
_HIDDEN_ROW = re.compile(rf"(<row{_HIDDEN}(?<!/)>).*?(?=</row>)", re.DOTALL)
_HIDDEN_COLUMNS = re.compile(f"<col{_HIDDEN}>")
_CELL = re.compile(r"""<c (?:[^>]* )?r=["']([A-Z]+)[^>]*(?<!/)>.*?</c>""", re.DOTALL)
_LAST_COLUMN = 16384


def as_shown(archive: zipfile.ZipFile) -> bytes | None:
    """None if that is how calamine reads it already."""
    names = [name for name in archive.namelist() if _HOLDS_CELLS.fullmatch(name)]
    changed = {name for name in names if any(map(archive.read(name).__contains__, _SIGNS))}
    if not changed:
        return None
    tables = [name for name in archive.namelist() if name.startswith("xl/tables/")]
    is_filtered = any(b"<filterColumn" in archive.read(name) for name in tables)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for name in archive.namelist():
            if name in changed:
                copy.writestr(name, _shown_part(archive.read(name).decode(), is_filtered))
            elif name.endswith((".xml", ".rels")):
                copy.writestr(name, archive.read(name))
    return stream.getvalue()


def _shown_part(xml: str, is_filtered: bool) -> str:
    if not is_filtered and "<filterColumn" not in xml:  # A filter is a passing view of a table.
        xml = _HIDDEN_ROW.sub(r"\1", xml)
    hidden: set[int] = set()
    for span in _HIDDEN_COLUMNS.findall(xml):
        ends = [min(int(end), _LAST_COLUMN) for end in re.findall(r" m(?:in|ax)=.(\d+)", span)]
        hidden.update(range(min(ends), max(ends) + 1))
    if hidden:
        xml = _CELL.sub(lambda cell: "" if _column_number(cell[1]) in hidden else cell[0], xml)
    return _RICH_TEXT.sub(_shown_text, xml)


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("@")) * 26**power for power, letter in enumerate(reversed(letters)))


def _shown_text(cell: re.Match[str]) -> str:
    runs = [(look, html.unescape(text)) for look, text in _RUN.findall(cell[2]) if not _STRUCK.search(look)]
    shown, scripts = "", Scripts()
    for (look, text), (_, after) in zip(runs, [*runs[1:], ("", "")], strict=False):
        if "superscript" in look:
            text = scripts.raised(text, shown, after)
        shown += subscript(text) if "subscript" in look else text
    return f'<{cell[1]}><t xml:space="preserve">{html.escape(shown)}</t></{cell[1]}>'
