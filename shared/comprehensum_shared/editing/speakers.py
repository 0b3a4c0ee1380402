"""Whose "I" or "we" it is: a transcript's speaker, a paper's authors, or the firm that defines the word."""

import re
from collections.abc import Sequence

from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.editing import name_words as known
from comprehensum_shared.editing.clauses import SAYING
from comprehensum_shared.editing.edit import Place, Sentence
from comprehensum_shared.editing.mention import Mention, glossed
from comprehensum_shared.editing.quotations import is_quoted
from comprehensum_shared.text.document import Document, own_name
from comprehensum_shared.text.languages import Language

_WE = re.compile(r"[WwOo](?<![\w/-].)(?:(?<=[Ww])e|(?<=[Oo])ur)(?=[\s'’])")
_UNDERTAKES = re.compile(
    r"""(?<![\w/-]) I (?=
        (?: ['’]ll | \s (?:will|shall|can|owe|promise|(?:need|have|plan|intend)\sto)
          | \s (?:move\s(?:that|to)|oppose|object|vote|resign|volunteer)
          | (?:['’]m|\sam) \s (?:gonna|happy\sto|on\sit|against|in\sfavou?r|[a-z]+ing(?=\s(?:to|the|a)\b))
        ) \b (?!['’]t)
        (?! ,? (?:\s(?:to|just|also|now|then|maybe|probably))*  # but not "I'll just say"
            \s (?:say|see|hear|imagine|admit|repeat|mention|never|add\sthat|tell\syou|share\smy\sscreen
                 |go\s(?:first|next)|be\s(?:brief|quick|honest)) \b ))""",
    re.VERBOSE,
)
_SAYS = "|".join([*sorted(SAYING - {"added"}), "says|saying|tells|writes|replied|answered|promised|quote"])
_REPORTS = re.compile(rf"(?<!\bI\s)(?<!\b[Aa]s\swe\s)(?<!\b[Aa]s\syou\s)(?<!ike\syou\s)\b(?:{_SAYS})\b")
_LEADS_IN = re.compile(  # whatever the verb: "Pete texted me,", "her reply was,", "he goes,", "from Pete:"
    r"""(?: : | \w (?<!\bI) (?<!\b[Ww]e) (?<!\b[Ii]f) (?<!\b[Aa]s) (?<!['’]s) (?<!\bis)
               \s (?:was|were|goes|went|[a-z]{2,}ed) (?:\s[\w'’]+){0,3} \s? [,–—]
          | (?:['’]s|\bis|\bwas|\bwere) \s like ,?
        ) \s* (?:\w+,\s)? $""",
    re.VERBOSE,
)
_ANYONE = re.compile(r"\s(?:can|cannot|could|may|might|must|should|would|need|all|know|see|understanding)\b")
_DEFINED = re.compile(
    r"""we(?<=["“]we),?["”][^.]{0,120}?\b(?:refers? to|means?|includes?)\s"""
    r"([A-Z][\w.&-]*\w(?:\s[A-Z][\w&-]*){0,4})"
)
_THIS_PAPER = re.compile(
    r"\b(?:[Tt]his|[Tt]he present|The) (?:paper|article|preprint|vignette)\b"
    r"|(?:[Ii]n this|This) (?:work|study)\b"
)
_FRONT, _AUDIT, _LONGEST_TITLE, _LONGEST_WORD = 100_000, 3000, 100, 24  # characters
_REPORT = 200  # characters over which someone's reported words may run on
_SHORT_TITLE = range(3, 8)  # words
_SUBTITLE = re.compile(r"(?::|(?<=\?))\s.*", re.DOTALL)


class Speakers:
    def __init__(self, discourse: Discourse) -> None:
        self._corpus, self._discourse = discourse.corpus, discourse
        self._firms: dict[int, Place | None] = {}

    def of(self, sentence: Sentence) -> list[Mention]:
        _, number, document, start, end, _ = sentence
        text = document.text
        if document.turns:
            return _who_undertakes(sentence)
        support, may_be_a_paper = self._firm(number), document.authors or len(self._corpus.documents) > 1
        if not (support or (may_be_a_paper and self._discourse.internal[sentence.number])):
            return []
        word = _WE.search(text, start, end)
        while word and _is_in_a_name(word, start):
            word = _WE.search(text, word.end(), end)
        if not support:
            return self._of_a_paper(sentence, word)
        if not word or is_quoted(document, *word.span()):
            return []
        if text.find("ur audit", max(start - _AUDIT, 0), end + _AUDIT) >= 0:
            return []  # the auditors' letter has a "we" of its own
        whose = document.collapsed(support.start, support.end)
        edit = glossed(text, word.end(), "speaker", whose, support, word[0].lower() == "our")
        return [Mention(whose.lower(), "speaker", edit)]

    def _of_a_paper(self, sentence: Sentence, pronoun: re.Match[str] | None) -> list[Mention]:
        """Its authors. Among several papers, also for "this paper", and by its title where it has none."""
        document, text = sentence.source, sentence.source.text
        is_one_of_several = len(self._corpus.documents) > 1
        pronoun = None if pronoun and _ANYONE.match(text, pronoun.end()) else pronoun
        paper = _THIS_PAPER.search(text, sentence.start, sentence.end) if is_one_of_several else None
        found = (pronoun or paper) if document.authors else (paper or pronoun)
        if not found or is_quoted(document, *found.span()):
            return []
        word, authors = found[0].lower(), cited_as(document.authors)
        if not (whose := authors or (is_one_of_several and _called(document, self._corpus.language))):
            return []
        words = f"in {whose}" if word == "we" and not authors else whose
        edit = glossed(text, found.end(), "speaker", words, None, word == "our" and bool(authors))
        return [Mention(f"paper {sentence.document}", "authors", edit)]

    def _firm(self, number: int) -> Place | None:
        if number not in self._firms:
            text = self._corpus.documents[number].text
            found = _DEFINED.search(text, 0, _FRONT)
            self._firms[number] = Place(number, *found.span(1)) if found else None
        return self._firms[number]


def cited_as(authors: Sequence[str]) -> str:
    """As in "Lee", "Lee and Okonjo" or "Lee et al."."""
    surnames = [_surname(author) for author in authors[:3] if author.strip(" ,")]
    return f"{surnames[0]} et al." if len(surnames) > 2 else " and ".join(surnames)


def _called(paper: Document, language: Language) -> str:
    """Its main title or that title's first phrase, as a work with no author is cited, or else its id."""
    words = _SUBTITLE.sub("", (paper.title or "")[:_LONGEST_TITLE]).split()
    if not words:
        return f"paper {paper.id}" if paper.id.isdigit() else paper.id
    if len(words) <= _SHORT_TITLE[-1]:
        return f"“{' '.join(words)}”"
    is_small = [word.lower() in language.stop_words for word in words]
    ends = [end for end in _SHORT_TITLE if not is_small[end - 1]] or [_SHORT_TITLE[-1]]
    end = next((end for end in ends if is_small[end]), ends[-1])
    return f"“{' '.join(words[:end]).rstrip(',')}…”"


def _surname(author: str) -> str:
    words = [
        word
        for word in author.strip(" ,").partition(",")[0].split()
        if word.rstrip(".") not in known.SUFFIXES
    ]
    if "," in author or not words or not known.THINGS.isdisjoint(map(str.lower, words)):
        return " ".join(words)
    if len(words) > 1 and words[-1].isupper() and len(words[-1]) < 3:  # "Lee JK"
        return " ".join(words[:-1])
    first = next((at for at, word in enumerate(words) if at and word.lower() in known.PARTICLES), -1)
    return " ".join(words[first:])


def _who_undertakes(sentence: Sentence) -> list[Mention]:
    """In speech, only an "I" that takes on a task or a stand. A citation says whose the rest is."""
    _, _, document, start, end, _ = sentence
    for word in _UNDERTAKES.finditer(document.text, start, end):
        whose = own_name(document.turn_at(word.start()).speaker or "")
        if whose and not _is_in_a_name(word, start) and not _may_be_anothers(word, sentence):
            edit = glossed(document.text, word.end(), "speaker", whose, None)
            return [Mention(whose.lower(), "speaker", edit)]
    return []


def _may_be_anothers(word: re.Match[str], sentence: Sentence) -> bool:
    """Speech has no quotation marks, so an "I" near a report of what someone said may be that person's."""
    document, at = sentence.source, word.start()
    first = max(document.turn_at(at).start, at - _REPORT)
    return bool(
        is_quoted(document, *word.span())
        or _REPORTS.search(document.text, first, sentence.end)
        or _LEADS_IN.search(document.text, max(first, sentence.start), at)
    )


def _is_in_a_name(word: re.Match[str], sentence_start: int) -> bool:
    """As the "I" of "Phase I" is."""
    if (at := word.start()) == sentence_start or not word[0][0].isupper():
        return False
    before = "".join(word.string[max(at - _LONGEST_WORD, 0) : at].split()[-1:])
    return before.istitle() and before.isalpha() and before.lower() not in known.OPENERS
