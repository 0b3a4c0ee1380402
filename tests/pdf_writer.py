"""A PDF writer just big enough to lay out test pages in the standard fonts."""

import textwrap
from typing import NamedTuple

FONTS = {"plain": "Times-Roman", "bold": "Times-Bold", "code": "Courier"}
PICTURE = "0 0 612 792 re f"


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


def pdf(*pages, trailer="", rotate=0):
    """Each page is a list of Text, or of drawing commands."""
    encoding = "<</BaseEncoding/WinAnsiEncoding/Differences[1/fi]>>"
    fonts = "".join(
        f"/{name}<</Type/Font/Subtype/Type1/BaseFont/{font}/Encoding{encoding}>>"
        for name, font in FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        stream = "\n".join(map(str, page))
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Rotate {rotate}"
            f"/Resources<</Font<<{fonts}>>>>/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    count = len(objects) + 1
    end = f"trailer\n<</Size {count}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {count}\n{index}{end}".encode()
