"""The kinds of English words with which people propose, settle, promise and run a meeting.

A sentence is read as a string of kinds, without its fillers. The model weighs each kind and each
pair of neighbours, so "we will drop" and "we will see" part ways with no list of phrases.
"""

from functools import cache

import numpy as np

from comprehensum_shared.arrays import Bytes, Flags
from comprehensum_shared.text.english import word_set
from comprehensum_shared.text.vocabulary import Vocabulary

_WORDS = {
    "we": "we us",
    "i": "i me",
    "you": "you everyone everybody someone somebody",
    "they": "they he she people them",
    "it": "it that this those these",
    "let": "let lets",
    "will": "will ll gonna going shall wo won",
    "would": "would d",
    "should": "should need needs must ought gotta",
    "can": "can could",
    "have": "have has ve had got",
    "be": "is are am re m s be been",
    "was": "was were did",
    "not": "not t no never nothing",
    "decide": "decide deciding decision choose pick vote conclusion final official officially",
    "option": "question options option alternative alternatives alternatively decisions wonder wondering",
    "decided": "decided agreed agreement resolved settled consensus approved approves chose chosen "
    "selected rejected declined adopted accepted carried carries voted unanimously "
    "confirmed deferred postponed withdrawn cancelled canceled appointed concluded aligned "
    "passes passed fails failed defeated ordered authorized authorised authorizes "
    "authorises removed dropped",
    "adopt": "adopt accept approve select merge include add ship launch lock stick keep stay stays "
    "remain remains switch replace award appoint hire sign commit prioritize focus target "
    "aim raise increase proceed advance use making buy locking sticking keeping switching "
    "targeting",
    "refuse": "reject decline drop skip cancel scrap cut remove omit kill defer postpone delay table "
    "park hold wait leave push revisit close cap limit freeze dropping cancelling skipping "
    "instead",
    "go": "go",
    "with": "with for ahead forward",
    "propose": "propose proposal proposing suggest recommend recommends recommendation plan prefer "
    "lean leaning favor favour rather",
    "motion": "motion amendment resolution ayes",
    "want": "want wants wanna wanted",
    "task": "send write draft update prepare review check email mail ask contact follow reach "
    "schedule book open post pull file fix investigate circulate arrange set bring report "
    "chase tell deliver submit work lead own handle action responsible writing sending",
    "do": "do make take put get give",
    "please": "please",
    "talk": "talk discuss discussing mention explain present presentation speak show share hear see "
    "look repeat introduce summarize comment comments questions thoughts say saying said "
    "talking",
    "move": "move moves moving moved",
    "on": "on onto along",
    "start": "wrap start started starting begin continue turn jump",
    "procedure": "screen slide slides chat link mic muted mute unmuted recording stream hand lunch "
    "coffee sorry quick quickly briefly back",
    "clock": "minute minutes seconds hour adjourn adjourned",
    "agenda": "agenda purpose goal topic topics item items business meeting today tonight",
    "next": "next",
    "deadline": "monday tuesday wednesday thursday friday tomorrow week weeks month months afternoon "
    "deadline january february march april june july august september october november "
    "december asap quarter sprint",
    "by": "by until before",
    "assent": "okay ok yes yep sure great perfect good cool alright fine awesome seconded",
    "agree": "agree support happy comfortable",
    "thanks": "thanks thank bye hello hi hey welcome goodbye",
    "anyone": "any anyone anybody anything else",
    "object": "objection objections object opposed opposition oppose against protest pushback",
    "so": "so then therefore",
    "because": "because since reason reasons given cause otherwise due",
    "if": "if whether unless suppose imagine",
    "or": "or either",
    "but": "but although though however",
    "think": "think feel believe guess personally opinion seems sounds",
    "maybe": "maybe might perhaps potentially possibly may hopefully ideally example",
    "wh": "what how why which who where when",
    "generality": "thing things stuff something everything way ways point points bit lot lots kinda time "
    "times call calls discussion discussions conversation idea sense case part side end "
    "moment progress right one fact situation context perspective general course little "
    "couple number different specific try trying",
    "as": "as into",
    "to": "to",
    "?": "?",
    "…": "…",
}
_FILLERS = word_set(
    """um uh mm hmm er yeah like just really actually basically essentially kind sort of the a an and also
    well probably definitely still now all very know mean don doesn didn isn aren , ' ’ . - _ :"""
)
KINDS = ("opening", "other", "name", "figure", "person", "supposed", *_WORDS)
"""The first few are told by place and shape. "supposed" is a verb under an "if"."""
KIND = {name: number for number, name in enumerate(KINDS)}
FILLER = len(KINDS)
_KIND_OF = {word: KIND[name] for name, words in _WORDS.items() for word in words.split()}


def kinds_of(vocabulary: Vocabulary) -> Bytes:
    """Each form's kind, or FILLER."""
    return vocabulary.entries.recall(_kinds, (vocabulary.forms, vocabulary.lowered))


@cache
def among(names: str) -> Flags:
    """By kind, whether it is one of these."""
    return np.isin(np.arange(len(KINDS)), [KIND[name] for name in names.split()])


def _kinds(forms: list[str], lowered: list[str]) -> Bytes:
    return np.fromiter(map(_kind, forms, lowered), np.uint8, len(forms))


def _kind(form: str, word: str) -> int:
    if word in _FILLERS:
        return FILLER
    if word in _KIND_OF:
        return _KIND_OF[word]
    if any(map(str.isdigit, word)):
        return KIND["figure"]
    return KIND["name" if form != word and len(form) > 1 else "other"] if word[:1].isalpha() else FILLER
