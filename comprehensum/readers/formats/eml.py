"""An email as mail programs store it, with the messages that it quotes or encloses."""

import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage
from typing import Any

from comprehensum.readers.decoding import decode
from comprehensum.readers.formats.mail.headers import Head, head_of
from comprehensum.readers.formats.mail.messages import as_messages
from comprehensum.readers.formats.mail.thread import Part, split
from comprehensum.readers.formats.prose import TYPED_BULLET, as_item
from comprehensum.readers.formats.web import list_depth
from comprehensum.readers.formats.web.blocks import find_blocks
from comprehensum.readers.formats.web.parsing import parse
from comprehensum.readers.source import Source
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

_PADDED = re.compile(rb"(?im)(^content-transfer-encoding: *\S+|=)[ \t]+(?=\r?$)")
"""A relay may add spaces to a line's end, and the library then leaves the text undecoded."""
_BREAK, _KEPT_BREAK = re.compile(r"<br\b[^<>]*>", re.IGNORECASE), "\U000f0000"
"""A page's reader joins lines, and a quoted header is known by them. No text has that character."""


def read(source: Source) -> list[Document]:
    is_as_sent = source.data[:2].isalpha() and b"\n" in source.data  # An editor may have saved it again.
    data = source.data if is_as_sent else decode(source.data).lstrip().encode()
    mail = message_from_bytes(_PADDED.sub(rb"\1", data), EmailMessage, policy=policy.default)
    if "from" not in mail:
        raise InputError('not an email: it has no "From" header. If it is text, name it .txt')
    return as_messages(source, _parts(source, mail))


def _parts(source: Source, mail: EmailMessage) -> list[Part]:
    lines, enclosed = list[str](), list[Part]()
    for piece in _pieces(mail):
        kind = piece.get_content_type()
        if kind == "message/rfc822":
            enclosed += _parts(source, piece.get_content())
        elif kind in ("text/plain", "text/html") and not piece.is_attachment():
            lines += [*(_html_lines(source, piece) if kind == "text/html" else _plain_lines(piece)), ""]
        elif kind.startswith("multipart"):
            raise InputError("damaged: its parts lack the boundary that its header names")
        elif kind.endswith(("encrypted", "pkcs7-mime")):
            raise InputError("encrypted or sealed; save its text from your mail program")
        elif piece.get_content_maintype() != "image" and not kind.endswith("signature"):
            source.omissions.append(f"only its attachment {piece.get_filename(kind)!r}: save it to read it")
    return [*split(lines, _head(mail)), *enclosed]


def _pieces(piece: Any) -> Iterator[Any]:
    """Of alternatives, only one: the plain text, unless that is empty."""
    if piece.get_content_type() == "multipart/alternative" and piece.is_multipart():
        yield from _pieces(min(piece.iter_parts(), key=_rank))
    elif piece.get_content_maintype() == "multipart" and piece.is_multipart():
        for each in piece.iter_parts():
            yield from _pieces(each)
    else:
        yield piece


def _rank(alternative: Any) -> int:
    bodies = (alternative.get_body((kind,)) for kind in ("plain", "html"))
    return next((rank for rank, body in enumerate(bodies) if body and body.get_payload().strip()), 2)


def _head(mail: EmailMessage) -> Head:
    who, when, subject = (
        str(mail.get(name, "")).encode(errors="surrogateescape").decode(errors="replace")
        for name in ("from", "date", "subject")
    )
    return head_of(who, when, subject.strip())


def _text(piece: Any) -> str:
    data, charset = piece.get_payload(decode=True), piece.get_content_charset()
    return decode(data, None if charset == "us-ascii" else charset) if data else ""


def _plain_lines(piece: Any) -> list[str]:
    lines = _text(piece).split("\n")
    if str(piece.get_param("delsp")).lower() != "yes":
        return lines
    joined = lines[:1]
    for line in lines[1:]:  # RFC 3676: the space before such a wrap is no part of the text.
        if joined[-1].endswith(" ") and joined[-1].strip("> ") not in ("", "--") and line.strip("> "):
            joined[-1] = joined[-1][:-1] + line.lstrip(">").removeprefix(" ")
        else:
            joined.append(line)
    return joined


def _html_lines(source: Source, piece: Any) -> Iterator[str]:
    """As its plain twin would be, with ">" for each quotation that a block is in."""
    blocks, _ = find_blocks(parse(_BREAK.sub(_KEPT_BREAK, _text(piece))))
    for block in blocks:
        if block.left_out:
            source.left_out[block.left_out] += len(block.text)
            continue
        depth = len(block.element.xpath("ancestor-or-self::blockquote"))
        lists = list_depth(block.element)
        text = as_item(TYPED_BULLET.sub("", block.text), lists) if lists else block.text
        yield from ("> " * depth + line.strip() for line in [*text.split(_KEPT_BREAK), ""])
