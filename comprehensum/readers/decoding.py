"""Bytes to text. Errors give the cause alone; the caller adds the file's name."""

import chardet

from comprehensum_shared.errors import InputError


def decode(data: bytes) -> str:
    """The text of a file in any common encoding, with no byte-order mark and with "\\n" for line ends."""
    # All of the data: a file's first accent may be on its last page.
    found = chardet.detect(data, max_bytes=max(len(data), 1), prefer_superset=True)
    if found["encoding"] is None:
        raise InputError(f"a binary file ({found['mime_type']}), not text")
    try:
        text = data.decode(found["encoding"])
    except UnicodeDecodeError as error:
        raise InputError(f"damaged text: byte {error.start} is not valid {found['encoding']}") from None
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
