import time

import pytest

from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.editing.edit import edited
from comprehensum_shared.editing.mentions import Mentions
from comprehensum_shared.editing.speakers import cited_as
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document, Heading, Turn

MAYOR = "The plan came from Mayor Dalia Okonjo."
WRITER = "The ferry is late, said Wilf Adeyemi, a teacher."
FIRM = "Corvane Aggregates Inc. opened a quarry."
AGENCY = "The Coastal Flood Agency sent pumps."


def read(*documents, language="en"):
    corpus = Corpus.build(documents, language)
    return corpus, Mentions(Discourse(corpus))


def story(*sentences, **fields):
    return Document.from_sentences("story", sentences, range(len(sentences)), **fields)


def last_edited(*documents):
    corpus, mentions = read(*documents)
    edits = [mention.edit for mention in mentions.of(len(corpus) - 1) if mention.edit]
    return edited(documents[-1].text, *corpus.span(len(corpus) - 1), edits)


def listed(*sentences):
    corpus, mentions = read(document := story(*sentences))
    return [(document.text[m.start : m.end], m.form, m.entity) for m in mentions.of(len(corpus) - 1)]


def unedited(sentence):
    while "[" in sentence:
        before, _, rest = sentence.partition("[")
        after = rest.partition("]")[2]
        sentence = before + after[1:] if not before or after.startswith(" ") else before[:-1] + after
    return sentence


INSERTIONS = [
    (MAYOR, "[Mayor Dalia] Okonjo wants a vote, and Okonjo will get one."),
    (MAYOR, "Few liked [Mayor Dalia] Okonjo's plan."),
    (MAYOR, "Ms. [Dalia] Okonjo wants a vote."),
    (MAYOR, '"We trust [Dalia] Okonjo to do it," a voter said.'),
    ("It was built by former Mayor Dalia Okonjo.", "[Former Mayor Dalia] Okonjo wants a vote."),
    ("We met Bank of Ansel Governor Dalia Okonjo.", "[Dalia] Okonjo wants a vote."),
    ("We met self-styled President Dalia Okonjo.", "[Dalia] Okonjo wants a vote."),
    ("We met Ansel Harbour Deputy Police Chief Dalia Okonjo.", "[Dalia] Okonjo wants a vote."),
    ("We met Secretary of State Ann Okonjo.", "[Secretary of State Ann] Okonjo wants a vote."),
    (WRITER, "[Wilf] Adeyemi has written to the port."),
    ("The guest was Premier Lao Wenshu.", "Lao [Wenshu] praised the port."),
    ("The guest was Peter van Oort.", "Many cheered [Peter] van Oort."),
    ("Tom Rusk and his wife, Ann Rusk, sail.", "Mrs. [Ann] Rusk steers."),
    ("We met Tom Long.", "[Tom] Long wanted a vote."),
    (FIRM, "Corvane [Aggregates] hired forty people."),
    (AGENCY, "The town thanked the CFA [Coastal Flood Agency]."),
    ("We use tidal flow models (TFM).", "A TFM [tidal flow models] run is slow."),
    (WRITER, "He [Wilf Adeyemi] has written to the port."),
    (WRITER, '"Okonjo knows it," he [Wilf Adeyemi] said.'),
    (WRITER, "His [Wilf Adeyemi's] letter went unread."),
    (WRITER, '"It is always late."', "He [Wilf Adeyemi] said so twice.", "He [Wilf Adeyemi] left."),
    ("Ann Rusk said that Tom Vane had lied.", "She [Ann Rusk] added that it was a habit."),
    (FIRM, "The company [Corvane Aggregates] said that it would grow."),
    (FIRM, "The company's [Corvane Aggregates's] trucks are loud."),
    (AGENCY, "The agency [Coastal Flood Agency] said that more would come."),
]

DOUBTS = [
    ("Tom Rusk and his brother Peter Rusk sail.", "Rusk steers."),
    ("Tom and Ann Rusk sail.", "Rusk steers."),
    ("Tom Rusk sails with Tom Rusk Jr. now.", "Rusk steers."),
    ("Tom A. Rusk sails with Tom B. Rusk now.", "Rusk steers."),
    ("Tom Rusk sails.", "Mrs. Rusk steers."),
    ("Rusk won again.", "His daughter, Ann Rusk, cheered.", "Rusk thanked the town."),
    ("Gov. Tom Rusk met President Rusk.", "Rusk left."),
    ("Tom Hadi met King Hadi.", "Hadi left."),
    ("Tom Rusk opened the Rusk Space Center.", "Rusk closed for the storm."),
    ("Tom Rusk founded Rusk Motor Co. long ago.", "Rusk said that sales rose."),
    (MAYOR, "They passed the Okonjo bill."),
    (MAYOR, "They live in Okonjo."),
    (MAYOR, "They live on Okonjo Street."),
    (MAYOR, "OKONJO WANTS A VOTE"),
    (MAYOR, "Mayor Okonjo wants a vote."),
    ("We met Ann Washington.", "Washington imposed a tariff."),
    ("We met Tom Long.", "Long queues formed."),
    ("Hurricane Ann Marie came ashore.", "Marie flooded the town."),
    ("Apparently Garve knew.", "Garve said so."),
    ("The Federal Bureau of Investigation (FBI) came.", "The FBI left."),
    (AGENCY, "The Coastal Flood Agency (CFA) left."),
    ("Tom Rusk met Peter Vane.", "He was late."),
    ("Tom Rusk met a lawyer.", "He was late."),
    ("Tom Rusk sails.", "She was late."),
    (WRITER, "An official said that it was on time.", "He said so twice."),
    (WRITER, '"He is wrong," the port replied.'),
    (WRITER, "The technician opened his eyes."),
    (MAYOR, "Few knew the elder Okonjo."),
    ("We read the API Port Index.", "The API changed."),
    (WRITER, "Then Baykal withdrew his offer."),
    (FIRM, "Tessel Inc. bought Corvane Aggregates Inc. in May.", "The company said that it would grow."),
    (FIRM, "A rival company objected.", "The company said that it would sue."),
    (FIRM, "The company that hauls its stone is small."),
    (FIRM, '"The company has lied," a voter said.'),
]


@pytest.mark.parametrize("sentences", INSERTIONS + DOUBTS, ids=lambda sentences: sentences[-1])
def test_what_is_inserted(sentences):
    assert last_edited(story(*map(unedited, sentences))) == sentences[-1]


@pytest.mark.parametrize("sentences", INSERTIONS, ids=lambda sentences: sentences[-1])
def test_inserted_words_stand_in_their_support(sentences):
    corpus, mentions = read(document := story(*map(unedited, sentences)))
    (edit,) = [mention.edit for mention in mentions.of(len(corpus) - 1) if mention.edit]
    assert edit.start == edit.end
    assert edit.words.removesuffix("'s").lower() in document.collapsed(*edit.support[1:]).lower()


def test_one_person_is_one_entity_in_every_form_and_document():
    corpus, mentions = read(
        story("Senator Ann B. Rusk said no.", "She left.", "Rusk came back."),
        story("Ann Rusk sails.", "Senator Rusk steers."),
    )
    found = [mention for sentence in range(len(corpus)) for mention in mentions.of(sentence)]
    assert [mention.form for mention in found] == ["full", "pronoun", "short", "full", "full"]
    assert {mention.entity for mention in found} == {"ann rusk"}


def test_what_cannot_be_made_clear_is_still_listed():
    assert listed("Tom Rusk met Peter Rusk.", "Rusk left.") == [("Rusk", "short", "")]
    assert listed("It rained.", "He left.") == [("He", "pronoun", "")]


def test_what_needs_nothing_is_not_listed():
    assert listed("Zembla is small.", "Zembla said that NATO knew.") == []
    assert listed("Ann Rusk said that she and Rusk's crew won.") == [("Ann Rusk", "full", "ann rusk")]


def test_other_documents_give_a_name_only_where_they_agree():
    one, bare = story("Ann Rusk sails."), story("Rusk said no.")
    assert last_edited(one, one, bare) == "[Ann] Rusk said no."
    assert last_edited(one, bare) == "Rusk said no."
    assert last_edited(one, one, story("Tom Rusk rows."), bare) == "Rusk said no."


def test_a_pronoun_reaches_over_no_heading_or_document():
    text = f"{WRITER}\n\nThe pilot\n\nHe left."
    heading = Heading(text.index("The pilot"), text.index("\n\nHe"))
    assert last_edited(Document("a", text, headings=(heading,))) == "He left."
    assert last_edited(story(WRITER), story("He left.")) == "He left."


def test_a_name_is_found_many_pages_back():
    filler = ["The tide came in, and the tide went out again."] * 4000
    assert last_edited(story(MAYOR, *filler, "Okonjo left.")) == "[Mayor Dalia] Okonjo left."
    assert last_edited(story("We read Okonjo.", MAYOR, *filler, "Okonjo left.")) == "Okonjo left."


def test_whose_we_it_is():
    paper = "In this paper, we propose a tide model."
    authors = ("Mina Lee", "Wilf Adeyemi", "Ann Rusk")
    assert (
        last_edited(story(paper, "Our model is fast.", authors=authors))
        == "Our [Lee et al.'s] model is fast."
    )
    assert last_edited(story(paper, "We can see why.", authors=authors)) == "We can see why."
    assert last_edited(story("We live in odd times.", authors=authors)) == "We live in odd times."
    report = story("Here, “we” and “our” refer to Corvane Aggregates and its units.", "We sell stone.")
    assert last_edited(report) == "We [Corvane Aggregates] sell stone."
    assert last_edited(story(report.text, "We finished our audit.")) == "We finished our audit."


def test_a_transcript_names_its_speaker():
    turns = (Turn(0, "Ann Rusk"),)
    assert last_edited(story("I'm against it.", turns=turns)) == "I'm [Ann Rusk] against it."
    assert last_edited(story("We will ship it.", turns=turns)) == "We [Ann Rusk speaking] will ship it."
    assert last_edited(story("Phase I is over.", turns=turns)) == "Phase I is over."


@pytest.mark.parametrize(
    ("authors", "cited"),
    [
        (["Lee, Mina"], "Lee"),
        (["Peter van Oort", "Tom Rusk Jr."], "van Oort and Rusk"),
        (["Lee MK", " "], "Lee"),
    ],
)
def test_authors_are_cited_by_surname(authors, cited):
    assert cited_as(authors) == cited


def test_other_languages_have_no_mentions():
    assert read(story(MAYOR, "Okonjo left."), language="de")[1].of(1) == ()


def test_blank_sentences_have_none():
    assert listed(WRITER, "", " ", "He left.", "") == []


@pytest.mark.parametrize(
    "piece", ["Ann{} Rusk, ", "Aa{} ", "Aa-", "he said{} ", "ABC{}, ", "Mr. Tom{} Rusk met Rusk. "]
)
def test_a_sentence_costs_no_more_in_a_longer_text(piece):
    def seconds(count):
        corpus, mentions = read(Document("a", "".join(map(piece.format, range(count)))))
        start = time.process_time()
        for sentence in range(max(len(corpus) - 50, 0), len(corpus)):
            mentions.of(sentence)
        return time.process_time() - start

    assert seconds(80_000) < 20 * seconds(10_000) + 0.2
