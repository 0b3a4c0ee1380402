"""Bytes to text. Errors give the cause alone; the caller adds the file's name."""

import re

import chardet

from comprehensum_shared.errors import InputError

# What people still save text in. Among all of chardet's code pages, a lone "£" or "½" fits a rare one best.
_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le cp874 cp1250
    cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 cp866 koi8-r koi8-u mac-roman iso8859-1 iso8859-2
    iso8859-5 iso8859-7 big5hkscs gb18030 cp932 shift_jis_2004 euc_jis_2004 iso2022_jp_2 cp949 euc_kr"""
_SURE, _BLIND = 0.9, 0.05
_WESTERN = ("Windows-1252", "ISO-8859-1", "MacRoman")
# chardet is as sure of English with one foreign name or phrase as without, so the doubt must come from these.
_NOT_WESTERN = r"[\x80-\x9f¤]|([^\0-~\xa0‘-…–—«»·])(?!\1)[^\0-~\xa0‘-…–—«»·]{3}"


def decode(data: bytes, declared: str | None = None) -> str:
    """The text of a file, with no byte-order mark and with "\\n" for line ends.

    `declared` is Python's name for the encoding that the file itself states.
    """
    try:
        text = data.decode(encoding := declared or _guess(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        place = f"byte {error.start} (0x{data[error.start]:02X}), on line {line},"
        raise InputError(f"{place} is not valid {encoding}; mend it, or save the file as UTF-8") from None
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _guess(data: bytes) -> str:
    # All of the data: a file's first accent may be on its last page.
    found = chardet.detect(
        data, max_bytes=max(len(data), 1), prefer_superset=True, include_encodings=_ENCODINGS.split()
    )
    if found["encoding"] is None:
        raise InputError(f"a binary file ({found['mime_type']}), not text")
    if found["confidence"] < _SURE and not found["encoding"].lower().startswith("utf"):
        # One stray byte makes UTF-8 pass for a code page, in which every other accent would be garbled.
        as_utf_8 = data.decode(errors="replace")
        if len(as_utf_8) - len(as_utf_8.encode("ascii", "ignore")) >= 2 * as_utf_8.count("\ufffd") > 0:
            return "UTF-8"
        _refuse_doubt(data.decode(found["encoding"], "replace"), found)
    return found["encoding"]


def _refuse_doubt(text: str, found: chardet.DetectionDict) -> None:
    if found["encoding"] in _WESTERN:
        odd = re.search(_NOT_WESTERN + "|[þð]|ý[a-z]" * (found["language"] not in ("is", "fo")), text)
    else:
        odd = re.search(r"[^\0-~](?=[\dA-Za-z])", text) if found["confidence"] < _BLIND else None
    if odd:
        line, around = text.count("\n", 0, odd.start()) + 1, text[max(odd.start() - 8, 0) : odd.end() + 8]
        guess = f"as {found['encoding']}, line {line} has {around!r}"
        raise InputError(f"its encoding is unclear ({guess}); save the file as UTF-8")
