"""The people and bodies that a sentence mentions, and the insertion that would make each clear."""

from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.editing.mention import Mention as Mention
from comprehensum_shared.editing.referents import Referents
from comprehensum_shared.editing.short_names import Names


class Mentions:
    """Nothing is worked out until it is asked for. Outside English there are none."""

    def __init__(self, discourse: Discourse) -> None:
        self._corpus = discourse.corpus
        self._names = Names(discourse.corpus)
        self._referents = Referents(discourse.corpus, self._names)
        self._found: dict[int, tuple[Mention, ...]] = {}

    def of(self, sentence: int) -> tuple[Mention, ...]:
        """In text order. What the sentence itself introduces is listed once, as "full"."""
        if self._corpus.language.code != "en":
            return ()
        if sentence not in self._found:
            first: dict[str | int, Mention] = {}
            mentions = [named.mention for named in self._names.read(sentence).named]
            mentions += self._referents.of(sentence)
            for mention in sorted(mentions, key=lambda mention: (mention.form != "full", mention.start)):
                first.setdefault(mention.entity or mention.start, mention)
            self._found[sentence] = tuple(sorted(first.values(), key=lambda mention: mention.start))
        return self._found[sentence]
