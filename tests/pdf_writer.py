"""A PDF writer just big enough to lay out test pages in the standard fonts."""

import textwrap
import zlib
from typing import NamedTuple

FONTS = {"plain": "Times-Roman", "bold": "Times-Bold", "italic": "Times-Italic", "code": "Courier"}
PICTURE = "0 0 612 792 re f"
SCAN = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
UNKNOWN_FONT = (
    "/unknown<</Type/Font/Subtype/Type1/BaseFont/Odd/FirstChar 1/LastChar 2/Widths[500 500]"
    "/Encoding<</Differences[1/g1/g2]>>>>"
)
"""It does not say what its glyphs mean."""


class Text(NamedTuple):
    x: float
    y: float
    text: str
    size: float = 10
    font: str = "plain"
    direction: str = "1 0 0 1"

    def __str__(self):
        # Code 1 is the fi ligature.
        code = self.text.replace("ﬁ", "\x01").encode("cp1252").hex()
        return f"BT /{self.font} {self.size} Tf {self.direction} {self.x} {self.y} Tm <{code}> Tj ET"


def column(x, y, lines, size=10, font="plain", leading=1.2):
    return [Text(x, y - at * size * leading, line, size, font) for at, line in enumerate(lines)]


def wrap(text, width=52):
    return textwrap.wrap(text, width)


def mixed(x, y, *pieces):
    """One line. A piece is a string, or (string, size, rise) and perhaps a font."""

    def drawn(text, size=10, rise=0, font="plain"):
        return f"/{font} {size} Tf {rise} Ts <{text.encode('cp1252').hex()}> Tj"

    shown = " ".join(drawn(piece) if isinstance(piece, str) else drawn(*piece) for piece in pieces)
    return f"BT {x} {y} Td {shown} 0 Ts ET"


def stream(content, entries="", packings=0):
    data = content.encode() if isinstance(content, str) else content
    for _ in range(packings):
        data = zlib.compress(data)
    filters = "/FlateDecode" * packings
    return f"<<{entries}/Filter[{filters}]/Length {len(data)}>>\nstream\n{data.decode('latin-1')}\nendstream"


def pdf(*pages, trailer="", rotate=0, info=None, bookmarks=(), shared=(), resources="", fonts=""):
    """Each page is a list of Text or of drawing commands, or else the number of one of the `shared` objects.

    Those count from 3. `bookmarks` has (title, page), all at one level.
    """
    encoding = "<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>"
    fonts += UNKNOWN_FONT + "".join(
        f"/{name}<</Type/Font/Subtype/Type1/BaseFont/{font}/Encoding{encoding}>>"
        for name, font in FONTS.items()
    )
    objects, kids = ["", "", *shared], []

    def add(content):
        objects.append(content)
        return f"{len(objects)} 0 R"

    for page in pages:
        contents = f"{page} 0 R" if isinstance(page, int) else add(stream("\n".join(map(str, page))))
        kids.append(
            add(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Rotate {rotate}/Contents {contents}>>")
        )
    first = "null"
    for title, page in reversed(bookmarks):
        first = add(f"<</Title({title})/Dest[{kids[page - 1]}/Fit]/Next {first}>>")
    objects[0] = f"<</Type/Catalog/Pages 2 0 R/Outlines<</First {first}>>>>"
    objects[1] = (
        f"<</Type/Pages/Kids[{' '.join(kids)}]/Count {len(pages)}/Resources<</Font<<{fonts}>>{resources}>>>>"
    )
    if info:
        trailer += "/Info " + add(f"<<{''.join(f'/{name}({value})' for name, value in info.items())}>>")
    body, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    count = len(objects) + 1
    end = f"trailer\n<</Size {count}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {count}\n{index}{end}".encode("latin-1")
