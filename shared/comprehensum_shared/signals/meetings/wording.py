"""The kinds of English words with which people propose, settle, promise and run a meeting.

A sentence is read as a string of kinds, without its fillers. The model has a weight for each kind and for each
pair of neighbours, so "we will drop" and "we will see" part ways with no list of phrases.
"""

import numpy as np

from comprehensum_shared.arrays import Bytes, Ints
from comprehensum_shared.text.corpus import Corpus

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
    "decided": "decided agreed agreement resolved settled consensus approved approves chose chosen selected "
    "rejected declined adopted accepted carried carries voted unanimously "
    "confirmed deferred postponed withdrawn cancelled canceled appointed concluded aligned",
    "adopt": "adopt accept approve select merge include add ship launch lock stick keep stay stays remain "
    "remains switch replace award appoint hire sign commit prioritize focus target aim raise increase "
    "proceed advance use making buy offer fund locking sticking keeping switching targeting",
    "refuse": "reject decline drop skip cancel scrap cut remove omit kill defer postpone delay table park "
    "hold wait leave push revisit close cap limit freeze dropping cancelling skipping instead",
    "go": "go",
    "with": "with for ahead forward",
    "propose": "propose proposal proposing suggest recommend recommends recommendation motion plan prefer "
    "lean leaning favor favour rather",
    "want": "want wants wanna wanted",
    "task": "send write draft update prepare review check email mail ask contact follow reach schedule book "
    "open post pull file fix investigate circulate arrange set bring report chase tell order deliver submit "
    "work lead own handle action responsible writing sending",
    "do": "do make take put get give",
    "please": "please",
    "talk": "talk discuss discussing mention explain present presentation speak ask show share hear see look "
    "repeat introduce summarize comment comments questions thoughts say saying said talking",
    "move": "move moving wrap start started starting begin continue turn jump",
    "procedure": "screen slide slides chat link mic muted mute "
    "unmuted recording stream minute minutes seconds hand lunch coffee sorry quick quickly briefly back",
    "agenda": "agenda purpose goal topic topics item items business meeting today tonight",
    "next": "next",
    "deadline": "monday tuesday wednesday thursday friday tomorrow week weeks month months afternoon deadline "
    "january february march april june july august september october november december asap quarter sprint",
    "by": "by until before",
    "assent": "okay ok yes yep sure great perfect good cool alright fine agree awesome seconded",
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
    "to": "to",
    "?": "?",
    "…": "…",
}
_FILLERS = frozenset(
    "um uh mm hmm er yeah like just really actually basically essentially kind sort of the a an and also well "  # noqa: SIM905
    "probably definitely still now all very know mean don doesn didn isn aren , ' ’ . - _ :".split()
)
KINDS = ("opening", "other", "name", "figure", *_WORDS)
KIND = {name: number for number, name in enumerate(KINDS)}
_FILLER = len(KINDS)
_KIND_OF = {word: KIND[name] for name, words in reversed(_WORDS.items()) for word in words.split()}


def said(corpus: Corpus, skipped: Ints) -> tuple[Ints, Bytes, Ints]:
    """The tokens that are no fillers, nor among the first `skipped` of their sentence.

    For each, its sentence, its kind and its form.
    """
    vocabulary, (bounds, forms) = corpus.vocabulary, corpus.tokens
    kinds = vocabulary.entries.recall(_kinds, (vocabulary.forms, vocabulary.lowered)).take(forms)
    sentences = corpus.numbers.repeat(np.diff(bounds))
    places = np.arange(len(forms)) - (bounds[:-1] + skipped).take(sentences)
    kept = (kinds != _FILLER) & (places >= 0)
    kept[:-1] &= ~(vocabulary.forms_among(_KNOW).take(forms[1:]) & (kinds[:-1] <= KIND["you"]))  # "you know"
    kinds[(places == 0) & (kinds == KIND["name"])] = KIND["other"]
    return sentences[kept], kinds[kept], forms[kept]


_KNOW = frozenset({"know", "mean"})


def _kinds(forms: list[str], lowered: list[str]) -> Bytes:
    return np.fromiter(map(_kind, forms, lowered), np.uint8, len(forms))


def _kind(form: str, word: str) -> int:
    if word in _FILLERS:
        return _FILLER
    if word in _KIND_OF:
        return _KIND_OF[word]
    if any(map(str.isdigit, word)):
        return KIND["figure"]
    return KIND["name" if form != word and len(form) > 1 else "other"] if word[:1].isalpha() else _FILLER
