"""What the report holds, read without a browser."""

import json

import lxml.html
import pytest

import comprehensum as cs
from comprehensum import Document, Heading, Subtopic
from comprehensum.render import report
from comprehensum.render.report import to_html


def parse(*arguments, **options):
    return lxml.html.fromstring(to_html(*arguments, **options))


def texts(page, path):
    return [" ".join(element.text_content().split()) for element in page.xpath(path)]


def marked(page, kind):
    return texts(page, f"//span[contains(@class, 'sentence') and contains(@class, '{kind}')]")


def test_sources_are_shown_whole_with_each_pick_in_place(news):
    documents = cs.read(news)
    summary = cs.summarize(documents)
    page = parse(summary, documents, full_sources=True)
    assert texts(page, "//article/div") == [" ".join(document.text.split()) for document in documents]
    targets = [page.get_element_by_id(href[1:]).text for href in page.xpath("//*[@id='summary']//a/@href")]
    assert targets == [sentence.text for sentence in summary.sentences]


@pytest.mark.parametrize("strategy", ["lead", "hmm-midc"])
def test_by_default_only_the_cited_passages_can_be_read(news, comp, tmp_path, strategy):
    (news / "7-zanzibar.txt").write_text(
        "".join(f"Quillon pays Zorvath {n} crowns in Quillon bonds. " for n in range(6))
    )
    (news / "8-empty.csv").write_text("Xylem,Phloem\n1,2\n")
    with (news / "1-monday-wire.txt").open("a") as file:
        file.write("\n\n" + "Boats passed. " * 40 + "\n\nAsk Yorick.")
    secrets, output = ["zanzibar", "Quillon", "Zorvath", "Yorick"], tmp_path / "report.html"
    assert comp("summarize", news, "-s", strategy, "--words", 30, "-o", output).code == 0
    assert [word for word in [*secrets, "Xylem"] if word in output.read_text("utf-8")] == []
    comp("summarize", news, "-s", strategy, "--words", 30, "-o", output, "--full-sources")
    assert all(word in output.read_text("utf-8") for word in secrets)


def test_full_sources_have_a_limit_and_need_a_report(news, comp, monkeypatch):
    assert comp("summarize", news, "--full-sources").failed(2, "report.html")
    monkeypatch.setattr(report, "MOST_CHARACTERS", 100)
    assert comp("summarize", news, "--full-sources", "--format", "html").failed(1, "100 characters")


def test_headings_paragraphs_and_pages(summary_of):
    text = "Title\r\n\r\nOne is\r\nhere.\r\n\r\nTwo runs\n\nover a gap."
    document = Document("a.pdf", text, headings=(Heading(0, 5),), pages=((0, 7), (text.index("Two"), 8)))
    page = parse(summary_of((document, "Two runs\n\nover a gap.", {})), [document])
    assert texts(page, "//article/div/*") == [
        "page 7",
        "Title",
        "One is here.",
        "page 8",
        "Two runs over a gap.",
    ]
    assert texts(page, "//article//h3") == ["Title"]


def test_a_page_is_marked_where_it_turns(summary_of):
    text = "One is here. Two runs on and on. Three is here.\n\nFour is here."
    turns = [text.index(word) for word in ("One", "on and", "Three", "\nFour")]
    document = Document("a.pdf", text, pages=tuple(zip(turns, (7, 8, 9, 10), strict=True)))
    page = parse(
        summary_of((document, "Two runs on and on.", {}), (document, "Three is here.", {})), [document]
    )
    assert texts(page, "//article/div/*") == [
        "page 7",
        "One is here. Two runs page 8on and on. page 9Three is here.",
        "page 10",
        "Four is here.",
    ]
    assert marked(page, "pick")[1] == "Three is here."


def test_a_name_or_a_figure_from_elsewhere_brings_no_passage_with_it(summary_of):
    far = "Zorvath left. Dalia Okonjo counted 12. Quillon stayed."
    cited, other = Document("a", "Okonjo counted 17. " + "Boats passed. " * 40 + far), Document("b", far)

    def span(document, text):
        start = document.text.index(text)
        return cs.Span(text=text, document=document.id, start=start, end=start + len(text))

    for source in (cited, other):
        edit = cs.Edit(
            kind="name", start=0, end=0, inserted="Dalia", shown_at=0, support=span(source, "Dalia Okonjo")
        )
        rival = cs.Rival(ours=span(cited, "17"), theirs=span(source, "12"), relation="conflict")
        more = {"shown": "[Dalia] Okonjo counted 17.", "edits": (edit,), "rivals": (rival,)}
        summary = summary_of((cited, "Okonjo counted 17.", more))
        html = to_html(summary, [cited, other])
        assert f"Other sources give 12 ({source.id})." in html
        assert f"from “Dalia Okonjo” in {source.id}" in html
        assert [word for word in ("Zorvath", "Quillon") if word in html] == []
        rows = json.loads(lxml.html.fromstring(html).get_element_by_id("facts").text)["s1-0"]["rows"]
        assert [anchor for _, _, anchor in rows] == [None, None]
        whole = parse(summary, [cited, other], full_sources=True)
        assert texts(whole, "//span[@class='phrase']") == ["Dalia Okonjo", "12"]


def test_an_update_says_that_it_is_one(comp, news):
    run = comp("summarize", news, "--known", news / "1-monday-wire.txt", "--format", "html")
    page = lxml.html.fromstring(run.out)
    assert texts(page, "//h1") == ["Update on news"]
    assert "what 1 earlier document had already said" in texts(page, "//*[@id='summary']")[0]
    assert "is an update" not in comp("summarize", news, "--format", "html").out


def test_shares_add_up_by_length(summary_of):
    documents = [Document("a", "Ab."), Document("b", "Abcdefgh."), Document("c", "Unused.")]
    page = parse(
        summary_of((documents[0], "Ab.", {}), (documents[1], "Abcdefgh.", {})), documents, full_sources=True
    )
    assert texts(page, "//*[@id='shares']//li") == ["2b 75%", "1a 25%", "c 0%"]


def test_strings_and_documents_that_share_an_id(summary_of):
    assert marked(parse(cs.summarize("The ferry ran."), "The ferry ran."), "pick") == ["The ferry ran."]
    twins = [Document("a", "First text."), Document("a", "Other text.")]
    summary = summary_of(
        (twins[1], "Other text.", {"index": 0, "document_index": 1}), (twins[0], "First text.", {"index": 0})
    )
    assert parse(summary, twins).xpath("//*[@id='summary']//a/@href") == ["#s2-0", "#s1-0"]


def test_twin_documents_with_the_same_words_are_told_apart():
    twins = [Document("a", "The ferry ran. Gulls followed."), Document("a", "The ferry ran.")]
    assert marked(parse(cs.analyze(twins), twins), "") == [
        "The ferry ran.",
        "Gulls followed.",
        "The ferry ran.",
    ]


def test_the_cited_documents_alone_will_do(news):
    documents = cs.read(news)
    summary = cs.summarize(documents, query="water", sentences=1)
    cited = [documents[summary.sentences[0].document_index]]
    assert cited != documents[:1]
    assert marked(parse(summary, cited), "pick") == [summary.text]


def test_other_documents_are_refused():
    with pytest.raises(cs.InputError, match="made from"):
        to_html(cs.summarize("The ferry ran."), "The bridge fell.")


def test_context_that_the_summary_lacks_is_marked(news):
    documents = cs.read(news)
    sentences = cs.analyze(documents).sentences
    summary = cs.summarize(documents, "submodular", words=500)
    picked = {(each.document, each.index) for each in summary.sentences}
    needed = {(each.document, index) for each in summary.sentences for index in each.needs} - picked
    assert needed
    expected = [each.text for each in sentences if (each.document, each.index) in needed]
    assert marked(parse(summary, documents), "missing") == expected


def test_the_picture_follows_the_path(summary_of):
    document = Document("a", "A one. B two. C three. D four. E five.")
    picks = [
        (document, "A one.", {"subtopic": 2}),
        (document, "B two.", {"subtopic": 2}),
        (document, "C three.", {"subtopic": 1, "paragraph": 1, "context": True}),
        (document, "D four.", {"subtopic": 0, "paragraph": 1}),
        (document, "E five.", {"subtopic": 2, "paragraph": 2}),
    ]
    subtopics = (Subtopic(("cost",), 5), Subtopic(("water",), 3), Subtopic(("barge",), 9))
    transitions = ((0.1, 0.1, 0.8), (0.3, 0.3, 0.4), (0.5, 0.5, 0), (0.6, 0.2, 0.2))
    page = parse(
        summary_of(*picks, subtopics=subtopics, transitions=transitions), [document], full_sources=True
    )
    assert texts(page, "//*[@id='path']//li/bdi") == ["barge", "cost", "water"]
    assert page.xpath("//circle/@cy") == ["31", "93", "31"]
    assert page.xpath("//svg/a/@href") == ["#s1-0", "#s1-3", "#s1-4"]
    assert [title[-5:-1] for title in texts(page, "//svg/a/title")] == ["0.80", "0.60", "0.40"]


def test_a_long_text_is_cut_to_excerpts(summary_of):
    filler = "Some other words fill this line. " * 20_000
    document = Document("book", f"{filler}First pick. Between. Second pick. {filler}Last pick.")
    summary = summary_of(*((document, text, {}) for text in ("First pick.", "Second pick.", "Last pick.")))
    assert len(to_html(summary, [document])) < 30_000
    page = parse(summary, [document])
    assert [element.tag for element in page.xpath("//article/div/*")] == ["div", "p", "div", "p"]
    assert "this line. First pick. Between. Second pick. Some other" in texts(page, "//article//p")[0]
    assert set(" ".join(texts(page, "//article//p")).split()) <= set(document.text.split())
    assert "Only the passages" in page.text_content()


def test_of_many_documents_only_the_cited_are_shown(summary_of):
    documents = [Document(f"row {number}", f"Review {number} is short.") for number in range(100_000)]
    page = parse(summary_of((documents[77], "Review 77 is short.", {})), documents)
    assert texts(page, "//article/div") == ["Review 77 is short."]
    assert "And 99,999 more documents" in page.text_content()


def test_a_long_analysis_shows_its_start_and_says_so(news, monkeypatch):
    monkeypatch.setattr(report, "MOST_ANALYZED", 25)
    documents = cs.read(news)
    analysis = cs.analyze(documents)
    page = parse(analysis, documents)
    assert marked(page, "") == [sentence.text for sentence in analysis.sentences[:25]]
    assert analysis.sentences[25].text not in page.text_content()
    assert "first 25 sentences" in page.text_content()


def test_skipped_files_are_named_without_their_folders():
    page = parse(
        cs.summarize("The ferry ran."),
        "The ferry ran.",
        skipped=[("/home/me/scan.pdf", "needs OCR"), ("a.pdf", "only page 2")],
    )
    assert texts(page, "//*[@id='notes']//li") == [
        "Skipped scan.pdf: needs OCR",
        "Read a.pdf, but left out page 2",
    ]
