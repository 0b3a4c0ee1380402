"""Equation 4 of the Comprehensum paper, summed term by term, with our scaling."""

from sklearn.feature_extraction.text import TfidfVectorizer


def equation_4(sentences, clusters, alone, picks_that_fit, saturation, diversity, independence):
    """For sentences that hold no stop word and no two forms of one stem."""
    vectors = TfidfVectorizer(ngram_range=(1, 2)).fit_transform(sentences)
    w, everything = (vectors @ vectors.T).toarray(), range(len(sentences))
    alpha = saturation * (picks_that_fit / 4) ** 0.7 / len(sentences)
    scale = min(1, 4 / w.sum(axis=1).mean())

    def value(picks):
        l1 = sum(min(sum(w[i, j] for j in picks), alpha * w[i].sum()) for i in everything)
        members = ([j for j in picks if clusters[j] == k] for k in set(clusters))
        r1 = sum((scale * w[:, cluster].sum() / 256) ** 0.5 for cluster in members)
        return scale * l1 + diversity * r1 + independence * sum(alone[j] for j in picks)

    return value
