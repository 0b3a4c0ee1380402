"""What a sentence says, word for word: its tokens without the differences that change no meaning.

Those are letter case, most punctuation, and in English a plural's "s" and a few small words. Order counts,
and so do signs, powers and the case of a unit: 5 mW is not 5 MW.
"""

from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.english import SAME_AS
from comprehensum_shared.text.punctuation import ENDINGS, QUESTION_MARKS

_IDLE_MARKS = ENDINGS - QUESTION_MARKS | set(",;:-–—_`‘„([，、；：،؛（「『【《")
_SIGNS, _CURRENCIES = frozenset("-–."), frozenset("$€£¥")
_LONGEST_UNIT = 3


def wording(corpus: Corpus, sentence: int) -> tuple[str, ...]:
    vocabulary, english = corpus.vocabulary, corpus.language.code == "en"
    ids = corpus.tokens.of(sentence).tolist()
    forms = ["", *map(vocabulary.forms.__getitem__, ids), ""]
    words = []
    for id, before, form, after in zip(ids, forms, forms[1:], forms[2:], strict=False):
        word = vocabulary.lowered[id]
        is_unit = (
            before[-1:].isdigit() and len(form) <= _LONGEST_UNIT and (form == "s" or form not in SAME_AS)
        )
        is_label = form == "A" and before.isalpha()  # as in "vitamin A"
        if form in _IDLE_MARKS:
            in_number = form in _SIGNS or (form in ",:" and before[-1:].isdigit())
            is_loss = form == "(" and (after[:1].isdigit() or after in _CURRENCIES)  # as accounts write it
            is_grade = form in "-–" and len(before) < 3 and before.isupper() and not after.isalnum()
            word = form if (in_number and after[:1].isdigit()) or is_loss or is_grade else ""
        elif is_unit or is_label or form[0].isdigit() or form[-1].isdigit():
            word = form
        elif english and form not in vocabulary.acronyms:
            word = SAME_AS.get(word, word.removesuffix("s") if len(word) > _LONGEST_UNIT else word)
        if word:
            words.append(word)
    return tuple(words)
