import io
import zipfile

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from comprehensum.readers import limits


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def with_body(xml):
    document = docx.Document()
    document.element.body[:0] = parse_xml(f"<w:body {nsdecls('w')}>{xml}</w:body>")
    return saved(document)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def test_styles_tell_headings_from_prose(blocks):
    document = docx.Document()
    document.add_heading("Frost", 0)
    document.add_paragraph("By Ann Lind")
    document.add_heading("Damage", 1)
    document.add_paragraph("The pears froze.")
    document.add_paragraph("A frozen bud.", "Caption")
    document.add_heading("Rows", 2)
    document.add_paragraph("North row", "List Bullet")
    document.add_table(2, 2).cell(0, 0).text = "All of it."
    document.add_heading("Plans", 1)
    document.add_paragraph("We will buy fans.")
    damage = ["# Damage", "The pears froze.", "# Rows", "North row"]
    assert blocks("a.docx", saved(document)) == ["# Frost", *damage, "# Plans", "We will buy fans."]
    assert blocks("a.docx", saved(document), section="damage") == damage


def test_a_bold_line_is_a_heading_but_a_bold_sentence_is_not(blocks):
    xml = f"<w:p>{run('Damage', '<w:b/>')}</w:p><w:p>{run('All is lost.', '<w:b/>')}</w:p>"
    assert blocks("a.docx", with_body(xml)) == ["# Damage", "All is lost."]


def test_tracked_changes_links_controls_and_boxes(blocks):
    xml = f"""<w:p>{run("The ")}<w:del><w:r><w:delText>plums</w:delText><w:tab/></w:r></w:del>
    <w:ins>{run("pears")}</w:ins><w:moveFrom>{run(" sadly")}</w:moveFrom>{run(" secretly", "<w:vanish/>")}
    <w:hyperlink>{run(" froze")}</w:hyperlink><w:r><w:instrText>PAGEREF x</w:instrText></w:r>
    <w:sdt><w:sdtContent>{run(" on Monday.")}</w:sdtContent></w:sdt>
    <w:r><w:pict><w:txbxContent><w:p>{run("Fans help.")}</w:p></w:txbxContent></w:pict></w:r></w:p>
    <w:sdt><w:sdtContent><w:p>{run("Cider is safe.")}</w:p></w:sdtContent></w:sdt>
    <w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>
    <w:sdtContent><w:p>{run("Type here.")}</w:p></w:sdtContent></w:sdt>
    <w:tbl><w:tr><w:tc><w:p>{run("A framed note.")}</w:p></w:tc></w:tr></w:tbl>"""
    expected = ["The pears froze on Monday.", "Fans help.", "Cider is safe.", "A framed note."]
    assert blocks("a.docx", with_body(xml)) == expected


def test_files_that_are_no_docx(refusal):
    other = io.BytesIO()
    with zipfile.ZipFile(other, "w") as archive:
        archive.writestr("a.txt", "Pears.")
    for content in (b"Pears.", with_body("")[:2000], other.getvalue()):
        assert "not a DOCX" in refusal("a.docx", content)
    assert "password" in refusal("a.docx", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100))


def test_the_limit_on_unpacked_size(refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 2 * limits.MB)
    content = with_body(f"<w:p>{run('Pears. ' * 300_000)}</w:p>")
    assert len(content) < 100_000
    assert "limit of 2 MB for an unpacked DOCX" in refusal("a.docx", content)
