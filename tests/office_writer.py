"""Small Word files and workbooks, written from their markup."""

import io
import zipfile
from xml.sax.saxutils import escape

OPENXML = "http://schemas.openxmlformats.org"
LINK = f"{OPENXML}/officeDocument/2006/relationships"
NAMESPACES = (
    f'xmlns:w="{OPENXML}/wordprocessingml/2006/main" xmlns:m="{OPENXML}/officeDocument/2006/math"'
    f' xmlns:r="{LINK}" xmlns:mc="{OPENXML}/markup-compatibility/2006"'
    ' xmlns:o="urn:schemas-microsoft-com:office:office"'
)
SHEET = f'xmlns="{OPENXML}/spreadsheetml/2006/main" xmlns:r="{LINK}"'


def zipped(parts):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def links(*targets):
    """Each is (kind, target), and its target is its id too."""
    items = "".join(f'<Relationship Id="{to}" Type="{LINK}/{kind}" Target="{to}"/>' for kind, to in targets)
    return f'<Relationships xmlns="{OPENXML}/package/2006/relationships">{items}</Relationships>'


def word_parts(body, styles="", embedded=None, **core):
    embedded = embedded or {}
    return {
        "_rels/.rels": links(("officeDocument", "word/document.xml"), ("core-properties", "core.xml")),
        "core.xml": f"<core>{''.join(f'<{name}>{text}</{name}>' for name, text in core.items())}</core>",
        "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {NAMESPACES}>{styles}</w:styles>",
        "word/_rels/document.xml.rels": links(("styles", "styles.xml"), *(("aFChunk", n) for n in embedded)),
    } | {f"word/{name}": content for name, content in embedded.items()}


def docx(*blocks, **options):
    return zipped(word_parts("".join(blocks), **options))


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(*pieces, style="", properties=""):
    """A piece is markup, or a run's text."""
    content = "".join(piece if piece.startswith("<") else run(piece) for piece in pieces)
    named = f'<w:pStyle w:val="{style}"/>' * bool(style)
    return f"<w:p><w:pPr>{named}{properties}</w:pPr>{content}</w:p>"


def style(name, properties="", based_on="", more=""):
    return (
        f'<w:style w:styleId="{name}"><w:name w:val="{name}"/><w:basedOn w:val="{based_on}"/>'
        f"<w:rPr>{properties}</w:rPr>{more}</w:style>"
    )


def table(*rows, properties=""):
    """A row is markup, or a list of cells. A cell is markup, or a paragraph's text."""

    def cells(row):
        return "".join(f"<w:tc>{cell if cell.startswith('<') else paragraph(cell)}</w:tc>" for cell in row)

    content = "".join(row if isinstance(row, str) else f"<w:tr>{cells(row)}</w:tr>" for row in rows)
    return f"<w:tbl><w:tblPr>{properties}</w:tblPr>{content}</w:tbl>"


def sheet_rows(rows, first=1, column="A"):
    """A cell is a text, a number, a truth value, or (serial number,) for a date."""

    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' * bool(value)
        if isinstance(value, tuple):
            return f'<c r="{place}" s="1"><v>{value[0]}</v></c>'
        return f'<c r="{place}" t="{"b" if isinstance(value, bool) else "n"}"><v>{value * 1}</v></c>'

    def cells(number, row):
        return "".join(cell(f"{chr(ord(column) + at)}{number}", value) for at, value in enumerate(row))

    return "".join(f'<row r="{n}">{cells(n, row)}</row>' for n, row in enumerate(rows, first))


def xlsx(sheets, hidden=(), strings="", settings=""):
    """Each sheet is a list of rows, or their markup."""
    listed = "".join(
        f'<sheet name="{name}" sheetId="{n}" r:id="worksheets/{n}.xml"'
        f' state="{"hidden" if name in hidden else "visible"}"/>'
        for n, name in enumerate(sheets, 1)
    )
    contents = {
        f"worksheets/{n}.xml": f"<worksheet {SHEET}>{settings}<sheetData>"
        f"{rows if isinstance(rows, str) else sheet_rows(rows)}</sheetData></worksheet>"
        for n, rows in enumerate(sheets.values(), 1)
    }
    formats = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
    parts = {
        "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f"<workbook {SHEET}><sheets>{listed}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": links(*(("worksheet", name) for name in contents)),
        "xl/styles.xml": f"<styleSheet {SHEET}>{formats}</styleSheet>",
        "xl/sharedStrings.xml": f"<sst {SHEET}>{strings}</sst>",
    }
    return zipped(parts | {f"xl/{name}": content for name, content in contents.items()})
