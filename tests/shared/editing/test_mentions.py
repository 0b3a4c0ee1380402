import pytest

from comprehensum_shared.discourse.model import Discourse
from comprehensum_shared.editing.edit import edited
from comprehensum_shared.editing.editor import Editor
from comprehensum_shared.editing.speakers import cited_as
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document, Heading, Turn

MAYOR = "The plan came from Mayor Dalia Okonjo."
WRITER = "The ferry is late, said Wilf Adeyemi, a teacher."
FIRM = "Corvane Aggregates Inc. opened a quarry."
AGENCY = "The Coastal Flood Agency sent pumps."


def read(*documents, language="en"):
    corpus = Corpus.build(documents, language)
    return corpus, Editor(Discourse(corpus), inserts=True, omits=False)


def story(*sentences, **fields):
    return Document.from_sentences("story", sentences, range(len(sentences)), **fields)


def last_edited(*documents):
    corpus, editor = read(*documents)
    edits = editor.revise(len(corpus) - 1).edits
    return edited(documents[-1].text, *corpus.span(len(corpus) - 1), edits)


def left_unclear(*sentences):
    """The bare names and the loose words of the last sentence."""
    corpus, editor = read(story(*sentences))
    return editor.revise(len(corpus) - 1)[1:3]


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
    (AGENCY, "The town thanked the CFA [Coastal Flood Agency]."),
    ("We use tidal flow models (TFM).", "A TFM [tidal flow models] run is slow."),
    ("The Orrin Workers Party, or PTO, met.", "Few trust the PTO [Orrin Workers Party]."),
    ("We read the Coastal Flood Agency's plan.", "The CFA [Coastal Flood Agency] left."),
    ("We met Tom Rusk Jr. at noon.", "Rusk [Tom Rusk Jr.] steers."),
    ("We met Mayor Ann O'Hara and Tom O'Neill.", "Few liked it -- [Mayor Ann] O'Hara least."),
    ("The guest was Premier Ana Ruiz Vega.", "Many cheered [Premier Ana] Ruiz Vega."),
    (MAYOR, "He met his rival [Dalia] Okonjo."),
    ("Take Mayor Dalia Okonjo, if you take anyone.", "[Dalia] Okonjo wants a vote."),
    ("It passed, said Zoltan Garve.", "Few thanked [Zoltan] Garve."),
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
    (AGENCY, "The Coastal-Flood Agency, known as the CFA, left."),
    ("Tom Rusk met Peter Vane.", "He was late."),
    ("Tom Rusk met a lawyer.", "He was late."),
    ("Tom Rusk sails.", "She was late."),
    (WRITER, "An official said that it was on time.", "He said so twice."),
    (WRITER, '"He is wrong," the port replied.'),
    (WRITER, "The technician opened his eyes."),
    (WRITER, "A pilot is paid if he flies."),
    (WRITER, "An employee is paid while he works."),
    (WRITER, "During his speech, Mayor Tom Rusk wept."),
    ("Tessel said that Tessel Garve sank in Garve.", "They sailed to Garve."),
    ("Official Zembla said no.", "They live in Zembla.", "Few trust Zembla."),
    ("Tom Rusk sails.", "Tom steers."),
    ("It hurt Zemblan Garves, who fled a Zemblan raid.", "Few helped Garves."),
    (MAYOR, "They serve a drink called Okonjo."),
    (MAYOR, "They read Okonjo's Tide Tables."),
    (MAYOR, "They hired Okonjo & Vane."),
    (MAYOR, "Few knew the elder Okonjo."),
    ("We read the API Port Index.", "The API changed."),
    (WRITER, "Then Baykal withdrew his offer."),
    (FIRM, "Tessel Inc. bought Corvane Aggregates Inc. in May.", "The company said that it would grow."),
    (FIRM, "A rival company objected.", "The company said that it would sue."),
    ("Tessel Health closed a ward.", "It hired the audit firm Garve.", "The company did not pay."),
    ("The company has hired the audit firm Garve.", "The company did not pay."),
    ("The company was robbed.", "Garve Inc. found the thief.", "The company did not pay."),
    (FIRM, "The company that hauls its stone is small."),
    (FIRM, '"The company has lied," a voter said.'),
]


@pytest.mark.parametrize("sentences", INSERTIONS + DOUBTS, ids=lambda sentences: sentences[-1])
def test_what_is_inserted(sentences):
    assert last_edited(story(*map(unedited, sentences))) == sentences[-1]


@pytest.mark.parametrize("sentences", INSERTIONS, ids=lambda sentences: sentences[-1])
def test_inserted_words_stand_in_their_support(sentences):
    corpus, editor = read(document := story(*map(unedited, sentences)))
    (edit,) = editor.revise(len(corpus) - 1).edits
    assert edit.start == edit.end
    assert edit.words.removesuffix("'s").lower() in document.collapsed(*edit.support[1:]).lower()


def test_one_person_is_one_entity_in_every_form_and_document():
    corpus, editor = read(
        story("Senator Ann B. Rusk said no.", "She left.", "Rusk came back."),
        story("Ann Rusk sails.", "Senator Rusk steers."),
    )
    assert [editor.introduces(sentence) for sentence in range(len(corpus))] == [["ann rusk"]] * 5
    assert [bool(editor.names(sentence, "full")) for sentence in range(5)] == [1, 0, 0, 1, 1]


@pytest.mark.parametrize(
    ("introduction", "later"),
    [(MAYOR, "Okonjo wants a vote."), (AGENCY, "The CFA left."), (FIRM, "The company said no.")],
)
def test_what_the_summary_has_introduced_needs_no_edit(introduction, later):
    editor = read(story(introduction, "It rained.", later, later))[1]
    assert [len(edits) for edits in editor.in_order([0, 2]).values()] == [0, 0]
    assert [len(edits) for edits in editor.in_order([2, 3]).values()] == [1, 0]


def test_what_cannot_be_made_clear_is_counted():
    assert left_unclear("Tom Rusk met Peter Rusk.", "Rusk left.") == (1, 0)
    assert left_unclear("It rained.", "He left.") == (0, 1)


def test_an_unknown_person_is_never_taken_as_introduced():
    editor = read(story("Tom Rusk met Peter Rusk.", "Rusk left."))[1]
    assert (editor.introduces(1), editor.names(1, "short"), editor.revise(1, {""}).bare_names) == (
        [],
        set(),
        1,
    )


def test_what_needs_nothing_is_not_counted():
    assert left_unclear("Zembla is small.", "Zembla said that NATO knew.") == (0, 0)
    assert left_unclear("Ann Rusk said that she and Rusk's crew won.") == (0, 0)


def test_other_documents_give_a_name_only_where_they_agree():
    one, bare = story("Ann Rusk sails."), story("Rusk said no.")
    assert last_edited(one, one, bare) == "[Ann] Rusk said no."
    assert last_edited(one, bare) == "Rusk said no."
    assert last_edited(one, one, story("Tom Rusk rows."), bare) == "Rusk said no."


def test_a_bare_name_is_the_subjects_and_not_a_relatives_who_is_named_in_passing():
    one, filler = story("Ann Rusk sails."), ["It rained."] * 4
    passing, speaking = "Ann Rusk sails with Tom Rusk.", "Ann Rusk sails, said Tom Rusk."
    assert last_edited(one, one, story(passing, *filler, "Rusk won.")) == "[Ann] Rusk won."
    for doubt in (
        [story(passing, *filler, "Rusk won.")],
        [one, one, story(passing, "Rusk won.")],
        [one, one, story(speaking, *filler, "Rusk won.")],
    ):
        assert last_edited(*doubt) == "Rusk won."


def test_many_documents_share_no_names():
    assert last_edited(*[story("Ann Rusk sails.")] * 60, story("Rusk said no.")) == "Rusk said no."
    assert (
        last_edited(*[story("It rained.")] * 60, story(MAYOR, "Okonjo left.")) == "[Mayor Dalia] Okonjo left."
    )


def test_a_pronoun_reaches_over_no_heading_or_document():
    text = f"{WRITER}\n\nThe pilot\n\nHe left."
    heading = Heading(text.index("The pilot"), text.index("\n\nHe"))
    assert last_edited(Document("a", text, headings=(heading,))) == "He left."
    assert last_edited(story(WRITER), story("He left.")) == "He left."


def test_a_name_is_found_many_pages_back():
    filler = ["The tide came in, and the tide went out again."] * 4000
    assert last_edited(story(MAYOR, *filler, "Okonjo left.")) == "[Mayor Dalia] Okonjo left."
    assert (
        last_edited(story(*filler, *filler, MAYOR, *filler, "Okonjo left.")) == "[Mayor Dalia] Okonjo left."
    )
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


def test_a_transcript_names_who_takes_on_a_task_or_a_stand():
    turns = (Turn(0, "Ann Rusk (Acme)"),)
    assert last_edited(story("I'm against it.", turns=turns)) == "I'm [Ann Rusk] against it."
    assert last_edited(story("I will ship it.", turns=turns)) == "I [Ann Rusk] will ship it."
    for text in ("We will ship it.", "I think it is late.", "I'll just say this.", "I can't tell."):
        assert last_edited(story(text, turns=turns)) == text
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
    assert read(story(MAYOR, "Okonjo left."), language="de")[1].revise(1) == ((), 0, 0, 0, 0)


def test_blank_sentences_have_none():
    assert left_unclear(WRITER, "", " ", "He left.", "") == (0, 0)
