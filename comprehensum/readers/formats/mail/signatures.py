"""A signature is known by its place: under "-- ", or under the sender's name. In doubt, it stays."""

import re

from comprehensum.readers.formats.prose import BULLETS, ends_sentence

_DELIMITED = re.compile(r"^-- \n(?P<block>(?:.+(?:\n|\Z)){1,8})(?=\n|\Z)", re.MULTILINE)
_SIGN_OFF = re.compile(r"(?:\n\n|[.!?]\n)[^\W\d_]+(?: [^\W\d_]+){0,3},[ \t]*(?P<gap>\n\n?)(?=(?P<name>.+)\n)")
_POSTSCRIPT = re.compile(r"^\W{0,2}(?:(?i:p\.? ?(?:p\.? ?)?s|n\.?b)|P\.?D)\b", re.MULTILINE)
# A list, a lead-in, a question, the first person, or the header of a message in an unknown form.
_WRITTEN = re.compile(
    rf"^ *(?:[-*>{BULLETS}]|\d\d?[.)]) |:[ \t]*$|\?(?!\S)|(?<!\S)I(?:['’]| [a-z])|\d:\d\d", re.MULTILINE
)
_LONGEST, _MOST_FOOTERS = 1500, 2  # characters, paragraphs


def without_signature(text: str, sender: str) -> str:
    """`text` has one blank line between paragraphs."""
    name = _plain(sender)
    names = {name, name.partition(" ")[0]} - {""}

    def unless_prose(found: re.Match[str]) -> str:
        block, postscript = _part_postscript(found["block"])
        lines = block.split("\n")
        is_prose = _plain(lines[0]) not in names and any(ends_sentence(line.rstrip()) for line in lines)
        return found["block"] if is_prose else postscript

    text = _DELIMITED.sub(unless_prose, text)
    sign_offs = [found for found in _SIGN_OFF.finditer(text) if _plain(found["name"]) in names]
    if not sign_offs:
        return text
    end = sign_offs[-1].end("name")
    tail, postscript = _part_postscript(text[end:])
    # A card stands as close to the name as that does to the closing line, or else repeats it.
    is_attached = not tail.startswith(f"{sign_offs[-1]['gap']}\n") or _plain(tail).startswith(name)
    return f"{text[:end]}\n\n{postscript}" if is_attached and _is_card(tail.strip()) else text


def _is_card(text: str) -> bool:
    """Whether it opens with names and numbers, and has no more than a footer under them."""
    first = text.partition("\n")[0].rstrip()
    words = first.split()
    is_sentence = ends_sentence(first) or 2 * sum(each.isalpha() and each.islower() for each in words) >= len(
        words
    )
    footers = sum(map(ends_sentence, text.split("\n\n")))
    return (
        not is_sentence and footers <= _MOST_FOOTERS and len(text) <= _LONGEST and not _WRITTEN.search(text)
    )


def _part_postscript(text: str) -> tuple[str, str]:
    at = found.start() if (found := _POSTSCRIPT.search(text)) else len(text)
    return text[:at], text[at:]


def _plain(name: str) -> str:
    return name.strip().strip("*").casefold()
