"""The people and bodies that a sentence introduces, and those that it takes as known."""

from functools import cached_property

from comprehensum_shared.arrays import Offsets
from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.editing.acronyms import Acronyms
from comprehensum_shared.editing.descriptions import Descriptions
from comprehensum_shared.editing.edit import Sentence
from comprehensum_shared.editing.mention import Mention
from comprehensum_shared.editing.name_scan import SHORT, Name
from comprehensum_shared.editing.names import Names
from comprehensum_shared.editing.people import People
from comprehensum_shared.editing.pronouns import Pronouns
from comprehensum_shared.editing.speakers import Speakers
from comprehensum_shared.editing.traits import traits_of

_ONE_STORY = 50
"""More documents than this are not taken to share their names."""
_BLOCK = 4096
"""In a longer text, a name is looked for in its own block of sentences and in the one before."""


class _Stretch:
    """Sentences that share their names."""

    def __init__(self, names: Names) -> None:
        self.names, self.people, self.descriptions = names, People(names), Descriptions(names)
        self.pronouns = Pronouns(names, self.people)

    def introduced(self, found: list[Name]) -> set[str]:
        whole = [name for name in found if name.words > 1 or name.title >= 0]
        return {self.names.entity(self.people.bearer(e) or e) for e in whole if not self.people.is_short(e)}


class Mentions:
    """Nothing is worked out until it is asked for. Outside English there are none."""

    def __init__(self, discourse: Discourse) -> None:
        corpus = discourse.corpus
        self._corpus, self._is_english = corpus, corpus.language.code == "en"
        documents = len(corpus.documents)
        self._acronyms = Acronyms(corpus, range(documents if documents <= _ONE_STORY else 0))
        self._story = range(len(corpus)) if documents <= _ONE_STORY and len(corpus) <= 2 * _BLOCK else None
        self._speakers, self._stretches = Speakers(discourse), dict[range, _Stretch]()

    def unclear(self, sentence: Sentence) -> list[Mention]:
        """Each entity once, at its first mention, unless the sentence also introduces it."""
        if not self._is_english:
            return []
        stretch = self._stretch(sentence)
        people, found = stretch.people, stretch.names.of(sentence.number)
        mentions = [people.mention(sentence, e) for e in found if e.marks & SHORT and people.is_short(e)]
        mentions += stretch.pronouns.of(sentence, found) + stretch.descriptions.of(sentence)
        mentions += self._acronyms.of(sentence) + self._speakers.of(sentence)
        if not mentions:
            return mentions
        told, first = stretch.introduced(found), dict[str | int, Mention]()
        for at, mention in enumerate(mentions):
            first.setdefault(mention.entity or at, mention)
        return [mention for entity, mention in first.items() if entity not in told]

    def introduced(self, sentence: Sentence) -> set[str]:
        if not self._is_english:
            return set()
        stretch = self._stretch(sentence)
        return stretch.introduced(stretch.names.of(sentence.number)) | self._acronyms.explained_by(sentence)

    @cached_property
    def _traits(self) -> Offsets:
        return traits_of(self._corpus.vocabulary)

    def _stretch(self, sentence: Sentence) -> _Stretch:
        if (sentences := self._story) is None:
            first, stop = self._corpus.document_bounds[sentence.document : sentence.document + 2].tolist()
            block = sentence.number - (sentence.number - first) % _BLOCK
            sentences = range(max(block - _BLOCK, first), min(block + _BLOCK, stop))
        if sentences not in self._stretches:
            self._stretches[sentences] = _Stretch(Names(self._corpus, sentences, self._traits))
        return self._stretches[sentences]
