"""What a sentence has in view of what was said, and what two share, by sets."""

from math import exp, log1p

from comprehensum_shared.discourse.words import CAPITALS, LOWER, Group


def content(corpus, sentence):
    return [stem for stem in corpus.vocabulary.content_stem[corpus.tokens.of(sentence)] if stem >= 0]


def after_the_said(discourse, sentence, before, said):
    """`before` are those of the `said` that it would follow, in reading order."""
    corpus, ids = discourse.corpus, discourse.corpus.tokens.of(sentence)
    owner, given = corpus.spans.document, {stem for each in before for stem in content(corpus, each)}
    stems, shapes, groups = (
        x[ids].tolist() for x in (corpus.vocabulary.content_stem, *discourse.words[1::-1])
    )
    new = [at for at, stem in enumerate(stems) if stem >= 0 and stem not in given]
    definite = [at for at, stem in enumerate(stems) if stem >= 0 and at and groups[at - 1] == Group.THE]
    unknown = [at for at in definite if given.isdisjoint(stems[at : at + 2])]
    nouns = [at for at in unknown if shapes[at] == LOWER]
    with_of = [at for at in nouns if Group.OF in groups[at + 1 + (stems[at + 1] >= 0) :][:1]]
    loose = [
        n
        for n in range(*discourse.links.bounds[sentence : sentence + 2])
        if discourse.links.ids[n] not in said
    ]
    acronyms = [at for at in new if shapes[at] == CAPITALS and not (at and groups[at - 1] == Group.BREAK)]
    words = len(content(corpus, sentence))
    return {
        "opens_the_summary": not before,
        "follows_its_source": bool(before) and owner[before[-1]] == owner[sentence] and before[-1] < sentence,
        "own_work_out_of_its_paper": 0,
        "link_to_nothing": bool(loose),
        "pronoun_to_nothing": discourse.by_pronoun[loose].any(),
        "follows_its_neighbour": sentence - 1 in said and corpus.position[sentence] > 0,
        "source_given": owner[sentence] in owner[before],
        "share_of_words_given": (words - len(new)) / (words + 1),
        "nothing_given": words == len(new),
        "new_names_and_figures": log1p(sum(shapes[at] != LOWER for at in new)),
        "new_acronyms": log1p(len(acronyms)),
        "new_definite_noun": min(sum(at > 3 for at in nouns if at not in with_of), 3),
        "new_definite_opening_noun": sum(at <= 3 for at in nouns if at not in with_of),
        "new_definite_noun_with_of": min(len(with_of), 3),
        "new_definite_name": min(len(unknown) - len(nouns), 3),
        "given_definite_noun": min(len(definite) - len(unknown), 3),
    }


def overlap(corpus, later, earlier):
    """The features of a pair, from "shared_words" to "has_a_new_figure"."""
    ours, theirs = (set(corpus.vectors.columns[corpus.vectors.row(each)]) for each in (later, earlier))
    words = {term for term in ours if term < corpus.terms.stems}
    phrases, figures = ours - words, {word for word in words if corpus.vocabulary.is_figure[word]}
    return [
        log1p(len(words & theirs)),
        log1p(len(words - theirs)),
        corpus.idf[list(words & theirs)].sum() / corpus.idf[list(words)].sum(),
        len(phrases & theirs) / (len(phrases) + 1),
        sum(exp(-at / 5) / 5 for at, stem in enumerate(content(corpus, later)) if stem in theirs),
        bool(figures & theirs),
        bool(figures - theirs),
    ]
