"""What is known of each cue: its neighbours, its sentence, its noun phrase, and that noun's past."""

import numpy as np

from comprehensum_shared.arrays import Bytes, Ints, Offsets
from comprehensum_shared.discourse.linear import BANDS, MOST_COUNTED, Records, record
from comprehensum_shared.discourse.passage import REACH, Parse, Passage
from comprehensum_shared.discourse.phrases import FINISHED, NOUNS, Phrases, Trait
from comprehensum_shared.discourse.tagger import Tag
from comprehensum_shared.discourse.words import Group
from comprehensum_shared.kernels.jit import kernel, subkernel

NEVER = REACH + 1
"""The distance to a word that is not within reach."""

_VERB, _PERSON_NAME = int(Trait.VERB), int(Trait.PERSON_NAME)
_CLAUSE = int(Trait.VERB | Trait.SUBORDINATOR | Trait.CONJUNCTION | Trait.COMMA)
_QUOTE, _BREAK, _TOPIC = map(int, (Trait.QUOTE, Trait.BREAK, Trait.TOPIC))
_PEOPLE = int(Trait.PERSON | Trait.PERSON_NAME)
_THE, _OF, _JUDGEMENT, _SAYING = map(int, (Group.THE, Group.OF, Group.JUDGEMENT, Group.SAYING))
_NAME, _SUBORDINATOR = int(Tag.NAME), int(Tag.SUBORDINATOR)
_RELATIVE, _PUNCTUATION = int(Tag.RELATIVE), int(Tag.PUNCTUATION)
_HE = int(Group.HE)

_POINTERS = np.isin(list(Group), [Group.HE, Group.SHE, Group.THEY, Group.THIS])
_DEICTIC = np.isin(list(Group), [Group.UNIQUE, Group.WORK, Group.CALENDAR])
# A verb after a plural is often taken for a noun: "The methods fall into two families".
_PREDICATES = np.isin(list(Tag), [Tag.VERB, Tag.AUXILIARY, Tag.INFINITIVE, Tag.ADVERB, Tag.THING])

_AGREES, _FAMILY = np.zeros((2, len(Group)), np.int32)
_AGREES[:] = Trait.THING | Trait.THINGS | Trait.NAME
_AGREES[[Group.HE, Group.SHE]] = Trait.PERSON | Trait.PERSON_NAME | Trait.NAME
_AGREES[Group.IT] = Trait.THING | Trait.NAME
_AGREES[Group.THEY] = Trait.THINGS | Trait.PEOPLE
_FAMILY[[Group.HE, Group.SHE, Group.IT, Group.THEY]] = [Trait.HE, Trait.SHE, Trait.IT, Trait.THEY]


CUE = record(
    """at sentence start reach head mention_gap echo_gap agrees family plain prominence
    group word personal tag shape last_word last_tag next_word next_tag next_group second_tag judged completed
    place opens clause verbs nouns nouns_twice quoted broken people agreeing any_agreeing agreeing_twice
    agreeing_subject repeated
    length named topic subjects noun_subject finished ending finished_before family_before new_paragraph
    span bare head_word head_group word_after tag_after role
    seen echo next_echo same_form mention_bare mention_of earlier_bare"""
)
"""The first line is for links and antecedents. The rest are the columns that the cues' templates name."""


def describe_cues(parse: Parse, tokens: Offsets) -> Records:
    """A `CUE` for each of these tokens."""
    cues, passage, words = np.zeros(len(tokens), CUE), parse.passage, parse.words
    cues["at"], cues["shape"] = tokens, words.shape.take(passage.forms.take(tokens))
    hashes = words.spellings[:, 0].take(passage.forms)
    _describe(passage, parse.phrases, parse.tags, hashes, parse.roles, cues)
    return cues


@subkernel
def _gap(sentences: Ints, token: int, sentence: int, reach: int) -> int:
    """How many sentences back this earlier use of a noun is."""
    gap: int = sentence - sentences[token]
    return NEVER if (gap > reach) | (token == 0) else gap


@kernel
def _describe(
    passage: Passage, phrases: Phrases, tags: Bytes, words: Ints, roles: Bytes, cues: Records
) -> None:
    edges, _, groups, sentences, reaches, paragraphs = passage
    traits, traits_twice, subjects, settings, heads, mentions, echoes = phrases
    for cue in cues:
        # The cue and its neighbours
        at = cue.at
        cue.sentence = sentence = sentences[at]
        start, end, reach = edges[sentence], edges[sentence + 1], reaches[sentence]
        cue.start, cue.reach = start, reach
        cue.group, cue.word, cue.tag = groups[at], words[at], tags[at]
        cue.last_word, cue.last_tag = words[at - 1], tags[at - 1]
        cue.next_group, cue.next_word, cue.next_tag = groups[at + 1], words[at + 1], tags[at + 1]
        cue.second_tag = tags[min(at + 2, end)]
        cue.agrees, cue.family = _AGREES[cue.group], _FAMILY[cue.group]
        cue.personal = cue.agrees == _AGREES[_HE]  # true for "he" and "she" alike
        for step in range(5, -1, -1):  # These two find the empty "it" of "it is hard to say".
            ahead = min(at + 1 + step, end)
            cue.judged |= (step < 4) & (groups[ahead] == _JUDGEMENT)
            if tags[ahead] == _SUBORDINATOR:
                cue.completed = step

        # What its sentence holds before it. In "…, he said." the speaker is not one of those spoken of.
        set_off = (cue.last_tag == _PUNCTUATION) & (cue.second_tag == _PUNCTUATION)
        met, twice = traits[at] * ~(set_off & (cue.next_group == _SAYING)), traits_twice[at]
        cue.place = BANDS[min(at - start - 1, MOST_COUNTED)]
        cue.opens, cue.clause = met & (NOUNS | _VERB) == 0, met & _CLAUSE
        cue.verbs = (met & _VERB) + (twice & met & _VERB)
        cue.nouns, cue.nouns_twice, cue.people = met & NOUNS, twice & NOUNS, met & _PEOPLE
        cue.quoted = (met & _QUOTE) + (twice & met & _QUOTE)  # no quotation mark, an open one, or more
        cue.broken = met & _BREAK  # by a colon, a semicolon, a dash or a bracket
        cue.agreeing = agreeing = met & cue.agrees  # the kinds of noun that the pronoun could stand for
        cue.any_agreeing, cue.agreeing_twice = agreeing != 0, twice & agreeing
        cue.agreeing_subject = subjects[at] & agreeing
        cue.repeated = met & cue.family != 0  # "he" came before "his"

        # Its whole sentence. "He said" is no clearer for opening a text, so a first sentence is described as
        # if an ordinary one came before it.
        whole, subject = traits[end], subjects[end]
        cue.length, cue.ending = BANDS[min(end - start, MOST_COUNTED)], words[end - 1]
        cue.named, cue.finished = whole & _PERSON_NAME, whole & FINISHED
        cue.topic = (whole & _TOPIC) + 2 * (met & _TOPIC) + 4 * (subject & _TOPIC)
        cue.subjects, cue.noun_subject = subject & NOUNS, subject & NOUNS != 0
        cue.finished_before, cue.family_before = FINISHED, True
        if reach > 0:
            cue.finished_before = traits[start] & FINISHED
            cue.family_before = traits[start] & cue.family != 0
            cue.new_paragraph = paragraphs[sentence] != paragraphs[sentence - 1]

        # The noun phrase that it opens. A bare one is a common noun, with no "of" to say which.
        cue.head = head = heads[at]
        cue.span, cue.role = min(head - at, 3), roles[settings[head]]
        cue.bare = (head == at + 1) & (cue.next_tag < _NAME) & (groups[head + 1] != _OF)
        cue.head_word, cue.head_group = words[head], groups[head]
        cue.word_after, cue.tag_after = words[head + 1], tags[head + 1]

        # Earlier uses of that noun. With no noun, none is within reach.
        mention, reach = mentions[head], -1 if head == at else reach
        cue.mention_gap = gap = _gap(sentences, mention, sentence, reach)
        cue.echo_gap = _gap(sentences, echoes[head], sentence, reach)
        cue.echo, cue.next_echo = BANDS[cue.echo_gap], BANDS[_gap(sentences, echoes[at + 1], sentence, reach)]
        cue.seen = (gap > 0) + (gap == NEVER)  # 0 in this sentence, 1 in an earlier one, 2 never
        if gap < NEVER:
            cue.same_form, cue.mention_bare = words[mention] == cue.head_word, groups[mention - 1] == _THE
            cue.mention_of = 1 + (groups[mention + 1] == _OF)
            cue.prominence = roles[settings[mention]]
        if _gap(sentences, mentions[mention], sentence, reach) < NEVER:  # the mention before the last
            cue.earlier_bare = 1 + (groups[mentions[mention] - 1] == _THE)

        # An opening "He", "This" or "The N" that has no noun of its own sentence to point to.
        points = (cue.group == _THE) & cue.bare & _PREDICATES[cue.tag_after] | _POINTERS[cue.group]
        cue.plain = points & ~_DEICTIC[cue.head_group] & (cue.next_tag != _RELATIVE) & (met == 0)
