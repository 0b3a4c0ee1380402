"""What dangles once a sentence leaves its source: an opening connective, and citation marks."""

import re

from comprehensum_shared.editing.edit import Edit, Sentence
from comprehensum_shared.editing.quotations import is_quoted
from comprehensum_shared.text.characters import is_unspaced
from comprehensum_shared.text.english import word_set
from comprehensum_shared.text.languages import Language

_OPENER = re.compile(
    r"""(?: (?:But|And|Yet) \s+ (?!for\b|[a-z]+ed\b) | Meanwhile \s+
        | (?:However|Meanwhile|Also|Moreover|Furthermore|Additionally|Nevertheless|Nonetheless|Still|Besides
            |Indeed|Similarly|Likewise|Separately|In\s+addition|(?:In|By)\s+contrast|On\s+the\s+other\s+hand
          ) , \s+
        ) (?=[\w$£€]|(?:``|["“])[A-Z])""",
    re.VERBOSE,
)
_WARMING_UP = re.compile(
    r"""(?: (?:ok(?:ay)?|yeah|um|uh|alright|all\sright|cool|well|like|you\sknow|i\smean) [,…]+ \s+
          | (?:so(?!\s+(?:far|long|many|much|that\s\w+\s(?:can|could))\b)|and|but) [,…]* \s+
        )++ (?= \w\S* (?:\s+\S+){3} )""",
    re.VERBOSE | re.IGNORECASE,
)
"""What a speaker says before the sentence starts. "Yes", "no" and "then" may carry meaning."""
_LEANS_ON_IT = re.compile(
    r"""(?:then|so(?!\s+far,)|yet|also|not|neither|nor|again|still|another|more|only|just|instead|rather|otherwise|thus
          |therefore|hence|besides|meanwhile|yes|yeah|perhaps|maybe|because|is|are|was|were|has|have|had)\b
      | (?:[^\s,]+\s+){0,4} (?:said|says?|adds|argues?|notes|wrote|[a-z]+ed) ,  # "However, he said, it"
      | said\b""",
    re.VERBOSE,
)
_FOR_THE_MEANTIME = re.compile(r"\b(?:will|should|must|can|please)\b")
_FEWEST_WORDS = 4  # fewer make a fragment: "And a good thing."
_HOWEVER = re.compile(r"[^,;:()]{1,60}?(,\s+however(,))\s+(?!(?:which|who|and|but|or)\b|\w+ing\b)\w")
_SUBJECT_OPENERS = word_set("the a an this these he she it they we i some")

_NUMBERS = r"[1-9]\d{0,2}(?:\s?[,;–-]\s?[1-9]\d{0,2}){0,30}"
_MARK = rf"\\?\[(?:{_NUMBERS}|(?:note|nb) \d\d?)\\?\]"
_MARKS = re.compile(rf"{_MARK}(?:[,–-]?\s?{_MARK}){{0,30}}")
_GOES_ON = re.compile(r",?\s+(?:and|or|to)\s+\[|:\s?\d|[^\s.,;:)—。，]")  # "[1] and [2]", "[3]:12", "[4]'s"
_AFTER_A_STOP = re.compile(r"[a-z][.,]\[\d")
_LONGEST = 2000  # characters: a longer sentence is a list or a table
_NEARBY = 2000  # characters in which a text shows that it sets marks with no space
_TAKES_IT_AS_A_WORD = re.compile(
    r"""(?:see|cf|e\.g|i\.e|(?:un)?like|follow|extend|us(?:e|ing)|outperform|compar|consult|read|adopt|improv
          |generali[sz]|includ|cit|beat|appl[iy]|modif[iy]|get|give|return|yield|produc|equal|contain|becom|print
          |ref|reference|versus|vs|interval|range|array|vector|list|index|indices|shape|set|sequence|value|scale
          |size|tuple|matrix|equation|eq|paragraph|para|step|item|line|number|option|element|footnote|press
          |fig|figure|sec|section|table|chapter
        )(?:e?[sd]?|ing)\.?""",
    re.VERBOSE | re.IGNORECASE,
)


def opening_connective(sentence: Sentence, language: Language) -> Edit | None:
    """The omission of a "But" or a "however" that only ties the sentence to the one before it."""
    if language.code != "en":
        return None
    document, start, end = sentence.source, sentence.start, sentence.end
    text = document.text
    if document.turns and (found := _WARMING_UP.match(text, start, end)):
        first, last = found.span()
    elif found := _OPENER.match(text, start, end):
        first, last = found.span()
        is_short = len(text[last:end].split(None, _FEWEST_WORDS)) <= _FEWEST_WORDS and text[start] == "A"
        is_timed = found[0].startswith("Meanwhile") and _FOR_THE_MEANTIME.search(text, last, end)
        in_a_title = text[last:end][:40].istitle() and "," not in found[0]
        if is_short or is_timed or in_a_title or _LEANS_ON_IT.match(text, last, end):
            return None
    elif text.find("however,", start, end) > 0 and (found := _HOWEVER.match(text, start, end)):
        word = found[0].split()[0].rstrip(",").lower()
        # "In Oslo, however, prices fell" keeps a comma.
        is_subject = word in _SUBJECT_OPENERS or word not in language.stop_words
        first, last = found.start(1), found.end(2) if is_subject else found.start(2)
    else:
        return None
    return None if is_quoted(document, first, last) else Edit(first, last, "connective")


def citation_marks(sentence: Sentence, language: Language) -> list[Edit]:
    """The omissions of marks such as "[12]", where they are no part of what the sentence says."""
    document, start, end = sentence.source, sentence.start, sentence.end
    text = document.text
    if text.find("[", start, end) < 0 or end - start > _LONGEST:
        return []
    edits = []
    for found in _MARKS.finditer(text, start, end):
        before = text[max(start, found.start() - 80) : found.start()]
        if before.strip() and _is_a_mark(language, found, before) and not is_quoted(document, *found.span()):
            edits.append(Edit(found.start() - len(before) + len(before.rstrip()), found.end(), "citation"))
    return edits


def leans_on_a_mark(sentence: Sentence, language: Language) -> bool:
    """Whether it has a citation mark that cannot be left out, as in "We follow [3]"."""
    marks = len(_MARKS.findall(sentence.text[:_LONGEST]))
    return marks > 0 and marks > len(citation_marks(sentence, language))


def _is_a_mark(language: Language, found: re.Match[str], before: str) -> bool:
    text, (first, last) = found.string, found.span()
    words, following = before.split(), text[last : last + 40].lstrip()[:1]
    word, ends_a_clause = words[-1].lstrip("(").rstrip(","), following in ".,;:)。，"
    if is_unspaced(before[-1]) and before[-1].isalpha():
        return ends_a_clause
    if _GOES_ON.match(text, last) and before[-1] not in "。，":
        return False
    if _TAKES_IT_AS_A_WORD.fullmatch(word):
        return False
    if before[-1] in '.,;:!?"”’。，':
        return True
    if word.endswith("."):
        return word == "al." or not following.islower()
    if not before[-1].isspace():  # "in Paris[4] and", but not "argv[1]" or "f(x)[1]"
        nearby = _AFTER_A_STOP.search(text, max(first - _NEARBY, 0), last + _NEARBY)
        return bool(nearby) and len(word) > 2 and word.rstrip(")").replace("-", "").isalnum()
    if (
        len(word) < 2
        or word.lower() in language.stop_words
        or not (words[-1][-1].isalnum() or word[-1] in ')"”%')
    ):
        return False
    if language.code != "en":  # with no list of its verbs, "Siehe auch [3]." is told by its length
        return ends_a_clause and len(words) > 3 and len(word) > 5
    # "Recently [3] showed" and "We believe [3] is" have it as their subject.
    is_subject = word.endswith("ly") or (
        word.islower() and len(words) > 1 and words[-2].lower() in ("we", "i")
    )
    return ends_a_clause or not is_subject
