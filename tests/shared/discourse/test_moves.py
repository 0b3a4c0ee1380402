import pytest

from comprehensum import Document
from comprehensum_shared.discourse.moves import moves
from comprehensum_shared.text.corpus import Corpus


@pytest.mark.parametrize(
    ("move", "yes", "no"),
    [
        ("defines", "Tagging is the task of labelling words.", "Tagging is slow on this task."),
        ("defines", "Tagging, the task of labelling words, is old.", "We took on the task of tagging."),
        ("announces", "We therefore propose a tagger.", "Lee and Voss propose a tagger."),
        ("announces", "This short paper describes a tagger.", "The paper mill describes its staff."),
        ("points_back", "We solve this problem.", "In this paper we solve tagging."),
        ("picks_from_a_list", "Second, taggers are slow.", "Taggers label a thousand words a second, or so."),
    ],
)
def test_a_move_is_told_by_its_wording(move, yes, no):
    corpus = Corpus.build([Document.from_sentences("a", ["Is it so?", yes, no])], "en")
    assert getattr(moves(corpus.vocabulary, corpus.tokens), move).tolist() == [False, True, False]
