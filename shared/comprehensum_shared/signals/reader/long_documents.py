"""The named features of long documents: where a sentence stands in the layout, and how it addresses us."""

import numpy as np

from comprehensum_shared.discourse.academic import PhraseFinder, WordClasses
from comprehensum_shared.discourse.moves import Moves, moves
from comprehensum_shared.signals import Features
from comprehensum_shared.signals.reader.excerpt import Excerpt
from comprehensum_shared.signals.structure import Structure

_MANNERS = {
    "gives_an_example": "example examples instance suppose consider imagine illustrate illustration",
    "points_to_the_page": "above below here there following follows previous earlier next",
    "goes_on": "again another other instead same also then now still latter former similarly additional",
    "counts": "first second third finally last two three four several",
    "addresses_the_reader": "you your let ll",
    "speaks_in_person": "i my me",
    "demands": "should must need needs recommend recommended important essential",
    "supposes": "if when unless might could would",
    "generalizes": "most many generally usually often typically always never all any every main primary",
    "gives_a_reason": "because therefore thus allows enables provides goal purpose designed",
    "names_a_part": "section sections chapter table figure appendix page note",
}
_CLASSES = WordClasses({name.upper().replace("_", ""): words for name, words in _MANNERS.items()})
LONG_FEATURES = len(Moves._fields) + len(_MANNERS) + 14


def long_features(excerpt: Excerpt, structure: Structure) -> Features:
    corpus, sentences, discourse = excerpt.corpus, excerpt.sentences, excerpt.source.discourse
    is_english = corpus.language.code == "en"
    finder = PhraseFinder(corpus.vocabulary, excerpt.tokens, _CLASSES)
    worded = {
        **moves(corpus.vocabulary, excerpt.tokens)._asdict(),
        **{name: finder.flags(name.upper().replace("_", "")) for name in _MANNERS},
        "has_no_verb": ~discourse.has_a_verb[sentences],
    }
    paragraph, leads_in = corpus.spans.paragraph, corpus.ends_with(":")
    sizes, prominence = np.bincount(paragraph), structure.prominence[sentences]
    is_line = sizes[paragraph] == 1
    first = paragraph.searchsorted(paragraph[sentences])
    return {
        **{name: flags & is_english for name, flags in worded.items()},
        "prominence": np.log(prominence + 0.1),
        "no_prominence": prominence == 0,
        "is_prose": structure.is_prose[sentences],
        "in_its_own_summary": structure.in_summary[sentences],
        "opens_a_section": structure.passage[sentences] == sentences,
        "depth_in_its_section": np.log1p(sentences - structure.passage[sentences]),
        "depth_in_its_paragraph": np.log1p(sentences - first),
        "thesis": structure.says.thesis[sentences],
        "headline": structure.says.headline[sentences],
        "is_a_paragraph": is_line[sentences],
        "among_short_paragraphs": is_line[sentences] & is_line[sentences - 1],
        "paragraph_follows_a_lead_in": leads_in[first - 1],
        "paragraph_leads_in": leads_in[first + sizes[paragraph[sentences]] - 1],
    }
