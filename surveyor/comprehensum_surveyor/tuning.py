"""Surveyor's constants. The paper gives no values. `subtopics.py` holds those that bound time and memory."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    transitions: bool = True  # off in `midc-only`
    contexts: bool = True  # off in `hmm-only`
    max_context: int | None = None
    neighbours: int = 12  # of each sentence, in the lexical network
    transition_smoothing: float = 0.5  # δ
    bigram_smoothing: float = 500.0  # β
    unigram_smoothing: float = 1000.0  # μ
    evidence: float = 0.5  # words are not independent: at full weight they would drown the transitions
    opening_power: float = 0.5  # of earliness in its paper, in the opening subtopic
    citing: float = 1.5  # for a sentence that says whose work it reports
    own_work: float = 0.5  # for one that follows its paper's first word about itself
    unsaid_power: float = 3.0  # a subtopic's most central sentences are often paraphrases
    least_share: float = 2.5  # sentences, so that a subtopic makes a paragraph
    least_paragraphs: int = 4  # unless the budget is too short for that
    room_to_open: float = 1.5  # sentences, for a new paragraph
    scrap: float = 0.02  # of the budget: it would go to a sentence whose only merit is that it is short
    bears_on_focus: float = 0.25  # in `c-lexrank`, of the weight of the community that does so most
