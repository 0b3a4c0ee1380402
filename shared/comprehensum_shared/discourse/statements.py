"""What kind of statement a sentence of a report makes, by its English wording."""

from typing import NamedTuple

import numpy as np

from comprehensum_shared.arrays import Flags
from comprehensum_shared.discourse.academic import PhraseFinder, WordClasses
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import MONTHS

_THEMSELVES = (
    "we this the in of as by to that is about would follows following hold held forward looking "
    "rights reserved incorporated reference redirects check mark differ materially permission granted "
    "copyright cite published version and"
)
_CLASSES = WordClasses(
    {
        "WHOLE": "paper report guide manual publication article study essay document book review survey "
        "memo post",
        "PART": "section sections subsection chapter chapters appendix item note exhibit page pp box",
        "PICTURE": "table tables figure figures fig chart listing equation eq algorithm footnote",
        "NEXT": "next previous preceding last final remaining subsequent",
        "PERIOD": "year month week day morning night spring summer autumn winter season quarter decade",
        "BELOW": "above below before earlier",
        "TOLD": "described discussed mentioned listed outlined noted shown given explained forth presented",
        "SEE": "see refer cf compare",
        "CLAIM": "propose present introduce show demonstrate suggest find found conclude recommend argue",
        "FINDINGS": "results findings experiments",
        "SUM": "summary conclusion sum",
        "MEASURE": "revenue revenues sales income profit profits earnings loss eps turnover ebitda",
        "SIDE": "other interest tax taxes",
        "MOVED": "increased decreased rose fell grew declined dropped climbed up down was were "
        "totaled totalled reached",
        "CURRENCY": "$ € £ ¥",
        "PERCENT": "% percent",
        "LEGAL": "herein hereby hereto hereof thereto hereunder registrant undersigned © disclaims gutenberg "
        "etext isbn doi",
        "LINK": "http https www",
        "STAMP": "edition revision issued adopted approved ratified effective amended revised updated "
        "supersedes superseded",
        "MONTH": " ".join(MONTHS).lower(),
        "THANK": "thank thanks",
        **{word.upper(): word for word in _THEMSELVES.split()},
        **{"OPEN": "(", "COMMA": ",", "DOT": ".", "COLON": ":", "SEMICOLON": ";", "DASH": "-"},
    }
)
_THESIS = """THIS WORD? WHOLE (?! DOT) | WE WORD? (?: CLAIM | HOLD THAT) | WOULD HOLD THAT | FINDINGS CLAIM
    | IN SUM COMMA | HELD COLON"""
_SUBJECT_TOKENS = 8  # a thesis has its cue among the first so many
_HEADLINE = """MEASURE [^DOT]{0,5}? (?: MOVED | OF) [^DOT]{0,3}?
    (?: CURRENCY OPEN? NUMBER | NUMBER (?: DOT NUMBER)? PERCENT)"""
_SIDELINE = "SIDE [^DOT]{0,3} MEASURE | MEASURE SIDE"
# "Section 12 of the Act" and "section 602(a)" are a law's, and "(see Table 2)" does no harm.
_POINTER = """PICTURE (?<! OPEN PICTURE) (?<! OPEN SEE PICTURE) DOT? NUMBER
    | PART (?<! OPEN PART) (?<! OPEN SEE PART) DOT? NUMBER (?! OPEN | OF THE)
    | (?: THIS | NEXT | FOLLOWING) (?: PART | PICTURE) | (?: TOLD | PART | PICTURE) BELOW
    | AS FOLLOWS | THE FOLLOWING (?! PERIOD) | SEMICOLON SEE | COMMA SEE (?! THE | WORD)"""
_BOILERPLATE = """LEGAL | LINK | FORWARD DASH? LOOKING | DIFFER MATERIALLY | RIGHTS RESERVED | CHECK MARK
    | INCORPORATED BY REFERENCE | REDIRECTS | THIS WHOLE IS ABOUT | (?: WE | TO) WORD? THANK
    | PERMISSION IS GRANTED | COPYRIGHT (?: OPEN | YEAR) | CITE THIS | VERSION OF THIS WHOLE
    | THIS WHOLE (?: IS | MOVED) [^DOT]{0,6}? (?: PUBLISHED | VERSION OF)"""
_ENDS_IN_A_DATE, _GOES_ON = "MONTH NUMBER? COMMA? YEAR DOT", "YEAR COMMA (?! VERSION | AND)"


class Statements(NamedTuple):
    thesis: Flags
    """It says what the document sets out to do, or what it finds."""
    headline: Flags
    """It says what revenue or profit was, or how far it moved."""
    pointer: Flags
    """It sends the reader to another part, a table or a figure."""
    boilerplate: Flags
    """It is a legal notice, an address, a word of thanks, or on where the work is published."""
    dateline: Flags
    """It says only when something was issued: "Revised on 3 May 2024."."""


def statements(corpus: Corpus) -> Statements:
    if corpus.language.code != "en":
        return Statements(*np.zeros((len(Statements._fields), len(corpus)), np.bool_))
    says = PhraseFinder(corpus.vocabulary, corpus.tokens, _CLASSES).flags
    is_stamped = says("STAMP | VERSION | PUBLISHED", within=1) | says("NEXT STAMP", within=2)
    return Statements(
        thesis=says(_THESIS, within=_SUBJECT_TOKENS),
        headline=says(_HEADLINE) & ~says(_SIDELINE),
        pointer=says(_POINTER) | says("SEE", within=1),
        boilerplate=says(_BOILERPLATE),
        dateline=is_stamped & says(_ENDS_IN_A_DATE) & ~says(_GOES_ON),
    )
