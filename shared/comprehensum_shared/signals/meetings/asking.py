"""Queries for a meeting's outcomes: "What was decided?", "action items", "What was agreed about pay?"."""

import re
from functools import partial

import numpy as np

from comprehensum_shared.arrays import Doubles, Flags, Floats
from comprehensum_shared.errors import NotFoundError
from comprehensum_shared.signals.meetings.meeting import Meeting
from comprehensum_shared.signals.query import Bearing
from comprehensum_shared.signals.questions.evidence import gather
from comprehensum_shared.signals.questions.form import form_of
from comprehensum_shared.signals.questions.index import Index
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import word_set

_DECISIONS = re.compile(
    r"\b(?:decided?|decisions?|agreed?|agreements?|resolved|resolutions|outcomes?|concluded)\b"
)
_ACTIONS = re.compile(
    r"\b(?:action (?:items?|points?)|actions|next steps?|to-?dos?|to do list|follow[- ]?ups?|tasks"
    r"|who (?:is|will|has|needs|agreed)(?: going)?(?: to)? (?:do|doing) what|needs? to be done)\b"
)
_OF_ANY_MEETING = word_set(
    """meeting meetings call team group committee board council people everyone participants today key main
    final finally made make taken take reached reach list got came come assigned owners important
    regarding concerning discussing"""
)
_ASKS_MORE = re.compile(r"\W*(?:why|how)\b")
_OF_MINUTES = re.compile(r"(?i)\b(?:minutes|meeting|met|attendees|apologies|agenda|stand-?up)\b|\bpresent:")
_MOST_LOOKED_AT, _TOP = 20, 400
_LEAST_CHANCE, _LEAST_ODDS, _LEAST_MATCH, _CLEAR = 0.005, 0.2, 0.4, 0.2
_AGENDA = 0.4  # "today we must settle pay" settles nothing
_LIKELY = 0.15  # enough to be listed, however sure the best is
_FADING, _REACH = 0.85, 20  # of a subject, through the sentences that follow it


def outcomes_asked(meeting: Meeting, index: Index, query: Corpus, new: Flags | None) -> Bearing | None:
    """None for any other query. One that names a subject is taken this way only in a meeting."""
    text = " ".join(query.documents[0].text.lower().split())
    decisions, actions = _DECISIONS.findall(text), _ACTIONS.findall(text)
    if not (decisions or actions) or meeting.corpus.language.code != "en" or _ASKS_MORE.match(text):
        return None
    form, asking = form_of(query), _OF_ANY_MEETING.union(re.findall(r"\w+", " ".join(decisions + actions)))
    is_subject = [query.vocabulary.lowered[at] not in asking for at in form.subjects.tolist()]
    if (any(is_subject) or not _was_minuted(meeting)) and not meeting.deliberates:
        return None
    allowed = meeting.corpus.has_words if new is None else new
    chances = allowed * _chances(meeting, bool(decisions), bool(actions))
    odds = chances * meeting.clarity
    if any(is_subject):
        evidence = gather(index, query, form._replace(subjects=form.subjects[is_subject]), allowed)
        on_it = _on_the_subject(evidence.matched, meeting.corpus)
        if decisions:  # a proposal that met a "no" must be told with it, as other queries would not
            is_opposed = meeting.exchanges.is_opposed & allowed & (evidence.matched >= _LEAST_MATCH)
            chances = np.maximum(chances, _CLEAR * is_opposed)
        if (chances * (on_it >= _LEAST_MATCH)).max() < _CLEAR:
            return None  # then what was said of it is the best answer
        odds = chances * meeting.clarity * on_it**2
    if odds.max() < _LEAST_CHANCE:
        raise NotFoundError(
            f"nothing {'in the input' if new is None else 'new'} answers the query {form.text!r}"
        )
    odds = np.where(odds >= min(_LEAST_ODDS * odds.max(), _LIKELY), odds / odds.max(), 0)
    nothing, likeliest = np.zeros((len(odds), 0), np.float32), np.sort(chances[odds > 0])[-3:]
    return Bearing(
        relevance=np.sqrt(odds),
        odds=odds,
        matches=nothing,
        parts=nothing[0],
        sureness=partial(_sureness, float(1 - np.prod(1 - likeliest))),
        of_outcomes=True,
    )


def _was_minuted(meeting: Meeting) -> bool:
    """Whether it is a written record of a meeting, which says so at its top."""
    documents = meeting.corpus.documents[:_MOST_LOOKED_AT]
    return any(_OF_MINUTES.search(f"{each.title} {each.text[:_TOP]}") for each in documents)


def _chances(meeting: Meeting, decisions: bool, actions: bool) -> Doubles:
    """A sentence that is likelier to be something else, such as news, counts for less."""
    found = meeting.chances
    asked: Doubles = np.maximum(found.decision * decisions, found.action * actions)
    asked *= (found.purpose < _AGENDA) * asked / np.maximum(np.max(found, axis=0), 1e-30)
    return asked


def _on_the_subject(matched: Floats, corpus: Corpus) -> Doubles:
    """A decision often leaves its subject to the talk before it."""
    before, documents = np.zeros(len(matched)), corpus.spans.document
    for gap in range(1, min(_REACH, len(matched))):
        carried = matched[:-gap] * _FADING**gap * (documents[gap:] == documents[:-gap])
        np.maximum(before[gap:], carried, out=before[gap:])
    return matched + before / 2


def _sureness(chance: float, _share: float, _chosen: list[int]) -> float:
    """A list of outcomes answers, though it holds only some of them."""
    return chance
