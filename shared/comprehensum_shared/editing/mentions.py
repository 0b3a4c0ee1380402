"""The people and bodies that a sentence mentions, and the insertion that would make each clear."""

from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.editing.descriptions import Descriptions
from comprehensum_shared.editing.mention import Mention as Mention
from comprehensum_shared.editing.naming import Naming
from comprehensum_shared.editing.pronouns import Pronouns
from comprehensum_shared.editing.speakers import Speakers


class Mentions:
    """Nothing is worked out until it is asked for. Outside English there are none."""

    def __init__(self, discourse: Discourse) -> None:
        corpus = discourse.corpus
        self._is_english, self._naming = corpus.language.code == "en", Naming(corpus)
        self._pronouns, self._descriptions = (
            Pronouns(corpus, self._naming),
            Descriptions(corpus, self._naming),
        )
        self._speakers = Speakers(corpus)
        self._found: dict[int, tuple[Mention, ...]] = {}

    def of(self, sentence: int) -> tuple[Mention, ...]:
        """In text order, and each entity once: where the sentence introduces it, or else at its first."""
        if self._is_english and sentence not in self._found:
            document, _, start, end, named, _ = self._naming.read(sentence)
            mentions = [name.mention for name in named] + self._pronouns.of(sentence)
            mentions += self._descriptions.of(sentence) + self._speakers.of(sentence, document, start, end)
            first: dict[str | int, Mention] = {}
            for mention in sorted(mentions, key=lambda mention: (mention.form != "full", mention.start)):
                first.setdefault(mention.entity or mention.start, mention)
            self._found[sentence] = tuple(sorted(first.values(), key=lambda mention: mention.start))
        return self._found.get(sentence, ())
