"""What a sentence of a paper does, by its English wording: it defines, announces, reports or credits."""

from itertools import starmap
from typing import NamedTuple

from comprehensum_shared.arrays import Flags
from comprehensum_shared.discourse.academic import PhraseFinder, WordClasses
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.vocabulary import Vocabulary

_CLASSES = WordClasses(
    {
        "WE": "we",
        "BE": "is are",
        "A": "a an one",
        "PAPER": "paper article study work thesis report letter note research preprint vignette",
        "TASK": "task tasks problem process goal aim objective purpose field technique subtask paradigm",
        "MEANS": "refers refer aims seeks attempts consists involves concerns denotes deals",
        "DEFINED": "defined called termed",
        "OFFER": "propose proposes present presents introduce introduces describe describes develop develops "
        "investigate investigates explore explores examine examines address addresses apply extend",
        "OFFERED": "proposed presented introduced described developed investigated",
        "SHOW": "show shows showed find found demonstrate demonstrates argue",
        "THESE": "these such",
        "NEW": "new novel",
        "GAIN": "outperform outperforms outperformed achieve achieves achieved achieving improvement "
        "improvements improves accuracy reduction gains % results experiments",
        "ORDINAL": "first second third other latter former two three",
        "FURTHER": "also finally then another additionally further firstly secondly",
        "FIELD": "recent recently traditional traditionally typically widely important popular applications "
        "many most often previous existing increasingly researchers",
        **{word.upper(): word for word in ("this", "the", "of", "as", "will", "same", "both")},
        **{"OPEN": "(", "CLOSE": ")", "DOT": ". ? ! :", "BREAK": ", — –"},
    }
)
_ANYWHERE, _SUBJECT = None, 16  # tokens within which a phrase ends
_DEFINES = """BE (?: A | THE) [^DOT]{0,4}? TASK | TASK OF [^DOT]{1,9}? BE | BREAK THE TASK OF
    | MEANS | DEFINED AS"""
_PHRASES = (
    (_DEFINES, _SUBJECT),
    ("BE (?: A | THE)", _SUBJECT),
    ("WE [^DOT]{0,2}? OFFER | THIS WORD? PAPER [^DOT]{0,2}? OFFER | WE WORD? OFFERED", _ANYWHERE),
    ("BE WORD? OFFERED", _ANYWHERE),
    ("(?: WE | PAPER) WORD? SHOW", _ANYWHERE),
    ("THIS WORD? PAPER", _ANYWHERE),
    ("A NEW", _ANYWHERE),
    ("GAIN", _ANYWHERE),
    ("OPEN YEAR CLOSE", _SUBJECT),
    ("FURTHER | ORDINAL", _SUBJECT),
    ("FIELD", _ANYWHERE),
    ("WILL", _ANYWHERE),
    ("THIS (?! WORD? PAPER | TASK OF) | THESE (?! AS) | THE SAME (?! [^DOT]{0,3} AS)", _ANYWHERE),
    ("THE ORDINAL | BOTH | (?<= DOT) ORDINAL BREAK", _SUBJECT // 2),
)
# et al; (Lee, 2004); Lee (2004); [12]
_CITES = "ET AL | YEAR (?<= NAME (?: COMMA | OPEN) YEAR) (?: CLOSE | SEMICOLON) | BRACKET NUMBER"


class Moves(NamedTuple):
    defines: Flags
    classifies: Flags
    announces: Flags
    announces_in_the_passive: Flags
    claims: Flags
    names_its_paper: Flags
    offers_something_new: Flags
    reports_a_result: Flags
    credits_its_subject: Flags
    continues_a_series: Flags
    speaks_of_the_field: Flags
    promises: Flags
    points_back: Flags
    picks_from_a_list: Flags


def moves(vocabulary: Vocabulary, tokens: Runs) -> Moves:
    return Moves._make(starmap(PhraseFinder(vocabulary, tokens, _CLASSES).flags, _PHRASES))


def cites(corpus: Corpus) -> Flags:
    return PhraseFinder(corpus.vocabulary, corpus.tokens).flags(_CITES)
