"""The report in headless Chromium."""

import os
import shutil
from dataclasses import replace

import lxml.html
import pytest
from playwright.sync_api import sync_playwright

import comprehensum as cs
from comprehensum import Document, Edit, Heading, Link, Reference, Rival, Span, Subtopic
from comprehensum.render.report import to_html

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}
# Each of these letters is two UTF-16 units, so a script that sliced by offsets would miss.
FILLER = "The 𝔯𝔦𝔳𝔢𝔯 rose 🌊 again that night.\n\n" * 60
STORY = Document("story.txt", f"{FILLER}Ada Brook runs the ferry. She starts at dawn.\n\n{FILLER}")
OTHER = Document("other.txt", f"{FILLER}The bridge is shut.")


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def show(browser, tmp_path):
    """Open a report, and afterwards check that it fetched nothing and raised nothing."""
    file, requests, faults = tmp_path / "report.html", [], []
    page = browser.new_page(offline=True, permissions=["clipboard-read"])
    page.on("request", lambda request: requests.append(request.url))
    for event in ("pageerror", "console", "dialog"):
        page.on(event, lambda fault: faults.append(str(fault)))

    def open_report(html, viewport=DESKTOP):
        file.write_text(html, encoding="utf-8")
        page.set_viewport_size(viewport)
        page.goto(file.as_uri())
        return page

    open_report.faults = faults
    yield open_report
    page.close()
    assert (requests, faults) == ([file.as_uri()], [])


@pytest.fixture
def story(summary_of):
    needs = {"index": 61, "needs": (60,), "links": (Link(60, "pronoun", "She"),), "independence": 0.04}
    needs["need_spans"] = ((len(FILLER), len(FILLER) + len("Ada Brook runs the ferry.")),)
    summary = summary_of(
        (OTHER, "The bridge is shut.", {"index": 60}),
        (STORY, "She starts at dawn.", needs | {"gain": 2.5, "concepts": ("starts", "dawn")}),
    )
    return to_html(summary, [STORY, OTHER], full_sources=True)


@pytest.fixture
def fire(summary_of):
    """A summary with every kind of mark, and its documents."""
    text = "Toll\n\nMayor Dalia Okonjo came. But Okonjo counted 17 dead.\n\nThe mill is shut for good."
    facts = {
        "headings": (Heading(0, 4),),
        "pages": ((0, 3), (text.index("The mill"), 4)),
        "date": "2024-03-05",
    }
    late = Document("late.pdf", text, "Mill fire", **facts)
    early = Document("early.txt", "Nine died. A boiler burst at noon.", date="2024-03-03")

    def span(document, words):
        start = document.text.index(words)
        return Span(text=words, document=document.id, start=start, end=start + len(words), date=document.date)

    but = text.index("But")
    edits = (
        Edit(kind="connective", start=but, end=but + 4, omitted="But", shown_at=0),
        Edit(
            kind="name",
            start=but + 4,
            end=but + 4,
            inserted="Dalia",
            shown_at=0,
            support=span(late, "Dalia Okonjo"),
        ),
    )
    rivals = (Rival(ours=span(late, "17"), theirs=span(early, "Nine"), relation="earlier"),)
    toll = {"shown": "[Dalia] Okonjo counted 17 dead.", "edits": edits, "rivals": rivals}
    summary = summary_of(
        (late, "But Okonjo counted 17 dead.", toll),
        (early, "A boiler burst at noon.", {}),
        (late, "The mill is shut for good.", {"paragraph": 1}),
    )
    return summary, [early, late]


def clipboard(page):
    return page.evaluate(
        """async () => {
            const [item] = await navigator.clipboard.read();
            const read = async (type) => (await item.getType(type)).text();
            return [await read("text/plain"), await read("text/html")];
        }"""
    )


def selected(page):
    return page.locator("#sources .selected").all_text_contents()


def has_focus(locator):
    return locator.evaluate("element => element === document.activeElement")


def in_sight(locator):
    """On the screen, with nothing over it."""
    return locator.evaluate(
        """element => {
            const box = element.getClientRects()[0];
            return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
        }"""
    )


def background(locator):
    return locator.evaluate("element => getComputedStyle(element).backgroundColor")


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_click_highlights_the_sentence_and_its_context_in_place(show, story, viewport):
    page = show(story, viewport)
    sentence = page.locator("#sources .pick", has_text="She starts")
    quote, before = page.locator("#summary a").nth(1), background(sentence)
    assert not in_sight(sentence)
    quote.click()
    assert page.locator("#sources .selected").all_text_contents() == ["She starts at dawn."]
    assert page.locator("#sources .needed").all_text_contents() == ["Ada Brook runs the ferry."]
    assert in_sight(sentence)
    assert in_sight(quote)
    assert background(sentence) != before
    detail = page.inner_text("#detail")
    for fact in (
        "story.txt, sentence 62",
        "starts, dawn",
        "2.5",
        "4%",
        "pronoun “She”",
        "not in the summary",
    ):
        assert fact in detail
    assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]
    page.get_by_role("button", name="Close").click()
    assert page.locator(".selected, .needed").count() == 0


def test_the_keyboard_does_the_same(show, story):
    page = show(story)
    for keys, expected in [
        (["Tab", "Enter"], ["The bridge is shut."]),
        (["ArrowRight"], ["She starts at dawn."]),
        (["ArrowLeft"], ["The bridge is shut."]),
        (["Escape"], []),
    ]:
        for key in keys:
            page.keyboard.press(key)
        assert page.locator("#sources .selected").all_text_contents() == expected


def test_the_keyboard_keeps_its_place(show, fire):
    page = show(to_html(*fire))
    quotes = page.locator(".quote")
    for key in ("Tab", "Tab", "Enter", "Enter", "Tab"):
        page.keyboard.press(key)
    assert has_focus(page.get_by_role("button", name="Close"))
    page.keyboard.press("Enter")
    assert selected(page) == []
    assert has_focus(quotes.nth(1))
    page.keyboard.press("ArrowRight")
    assert selected(page) == ["The mill is shut for good."]
    page.keyboard.press("Escape")
    page.keyboard.press("ArrowLeft")
    assert selected(page) == ["A boiler burst at noon."]


def test_back_closes_the_sheet_and_leaves_no_trail(show, fire):
    page = show(to_html(*fire), PHONE)
    address, sheet = page.url, page.locator("body.sheet")
    for close in (page.go_back, page.get_by_role("button", name="Close").click):
        for at in (0, 1):
            page.locator(".quote").nth(at).dispatch_event("click")
        assert sheet.count() == 1
        close()
        sheet.wait_for(state="detached")
        assert (page.url, selected(page)) == (address, [])
        assert has_focus(page.locator(".quote").nth(1))
    page.wait_for_function("() => history.state === null")
    page.go_back()
    assert page.url == "about:blank"


@pytest.mark.parametrize("papers", [False, True])
def test_the_copy_button_gives_what_the_text_format_does(show, fire, papers):
    summary, documents = fire
    if papers:
        signed = tuple(replace(s, authors=("Kim Lee",) * (s.page is not None)) for s in summary.sentences)
        left = (Reference(document="c.pdf", title="Boilers"),)
        summary = replace(summary, sentences=signed, papers=True, uncited=left, uncited_count=1)
    page = show(to_html(summary, documents))
    page.get_by_role("button", name="Copy").click()
    plain, rich = clipboard(page)
    assert plain + "\n" == cs.to_text(summary, 1000)
    assert ("17 dead. (Lee, 2024) A boiler" if papers else "17 dead. [1] A boiler") in rich
    assert "href" not in rich
    assert page.text_content("#copy") == "Copied"


def test_a_selection_is_copied_with_its_own_sources(show, fire):
    page = show(to_html(*fire))
    first, last = (
        page.locator(".quote .words").nth(at).evaluate("e => e.getClientRects()[0].toJSON()") for at in (1, 2)
    )
    page.mouse.move(first["left"] + 1, first["top"] + 8)
    page.mouse.down()
    page.mouse.move(last["right"] - 1, last["top"] + 8, steps=4)
    page.mouse.up()
    page.keyboard.press("Control+c")
    assert clipboard(page)[0] == (
        "A boiler burst at noon. [2]\n\nThe mill is shut for good. [3]\n\n"
        "Sources\n[2] early.txt, 3 March 2024\n[3] late.pdf, p. 4, 5 March 2024"
    )
    for part, text in (("ins", "[Dalia]"), ("#shares", "early.txt"), ("body", "[1] late.pdf, p. 3")):
        page.locator(part).first.select_text()
        page.keyboard.press("Control+c")
        plain, rich = clipboard(page)
        assert text in plain
        assert ("Sources" in plain) == (part == "body")
        assert "href" not in rich


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_claim_shows_its_place_its_edits_and_its_rivals(show, fire, viewport):
    page = show(to_html(*fire), viewport)
    note, claim = page.locator(".sidenote").first, page.locator(".quote").first
    assert all(fact in note.inner_text() for fact in ("Mill fire", "p. 3", "Toll", "5 March 2024"))
    assert abs(note.bounding_box()["y"] - claim.bounding_box()["y"]) < 40
    assert page.locator("#summary ins").all_text_contents() == ["[Dalia]"]
    assert "It replaces the earlier Nine (early.txt, 3 March 2024)." in page.inner_text("#disputes")
    claim.click()
    assert page.locator("#sources .selected .omitted").all_text_contents() == ["But "]
    assert page.locator("#sources .needed").all_text_contents() == ["Nine", "Dalia Okonjo"]
    detail = page.inner_text("#detail")
    assert all(
        fact in detail for fact in ("[Dalia] from “Dalia Okonjo” in late.pdf", "“But”", "Earlier figure")
    )
    page.get_by_role("link", name="show").last.click()
    assert in_sight(page.locator("#sources .needed").first)
    assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]


def test_the_page_explains_the_marks_that_it_has(show, fire, story):
    marks = ("#key ins", "#key .omitted", "#key .disputed", "#key .dependent")
    page = show(to_html(*fire))
    assert [page.locator(mark).is_visible() for mark in marks] == [True, True, True, False]
    key = lxml.html.fromstring(story).get_element_by_id("key").text_content()
    assert "Leans on" in key
    assert "Put in from" not in key


def test_print_gives_the_summary_and_its_sources_in_light_colours(show, fire):
    page = show(to_html(*fire))
    page.locator(".quote").first.click()
    page.emulate_media(media="print", color_scheme="dark")
    assert background(page.locator("body")) == "rgb(255, 255, 255)"
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(34, 37, 42)"
    shown = [
        part for part in ("summary", "references", "reader", "detail", "copy") if page.is_visible(f"#{part}")
    ]
    assert shown == ["summary", "references"]
    assert b"file:" not in page.pdf()


def test_the_picture_and_the_paragraphs_point_to_each_other(show, summary_of):
    document = Document("a", "A boat sank. " + "It was old. " * 400 + "Fares rose. Queues grew.")
    summary = summary_of(
        (document, "A boat sank.", {"subtopic": 0}),
        (document, ("It was old. " * 400).strip(), {"subtopic": 0}),
        (document, "Fares rose.", {"subtopic": 0, "paragraph": 1, "context": True}),
        (document, "Queues grew.", {"subtopic": 1, "paragraph": 1}),
        subtopics=(Subtopic(("boat",), 5), Subtopic(("fares",), 3)),
    )
    page = show(to_html(summary, [document]))
    assert page.locator("#summary p > .step:first-child").all_text_contents() == ["Aboat", "Bfares"]
    page.locator(".quote").nth(2).click()
    assert page.locator("#path .current text").all_text_contents() == ["B"]
    page.locator("#path text").first.click()
    assert page.locator(".step.current").all_text_contents() == ["Aboat"]
    assert in_sight(page.locator(".quote").first)


def test_a_step_of_the_picture_leads_to_its_sentence(show, news):
    documents = cs.read(news)
    survey = cs.summarize(documents, "hmm-midc")
    page = show(to_html(survey, documents))
    page.locator("#path circle").first.click()
    assert page.text_content("#sources .selected") == next(s.text for s in survey.sentences if not s.context)


def test_any_sentence_of_an_analysis_shows_its_context(show):
    text = "Maria Lopez opened a bakery in Leeds last year. She sells rye bread on Saturdays."
    page = show(to_html(cs.analyze(text), text))
    page.locator("#sources .sentence").first.click()
    page.keyboard.press("ArrowRight")
    assert page.text_content("#sources .selected") == "She sells rye bread on Saturdays."
    assert page.text_content("#sources .needed") == "Maria Lopez opened a bakery in Leeds last year."


def test_hostile_text_is_shown_as_text(show, summary_of):
    hostile = (
        """</script></title>"'><script>window.ran=1</script><img src=x onerror=window.ran=1>{{7*7}}<!--"""
    )
    facts = {"title": hostile, "authors": (hostile,), "date": "2019"}
    document = Document.from_sentences(hostile, [f"One {hostile}", f"Two {hostile}"], **facts)
    more = {"concepts": (hostile,), "subtopic": 0, "needs": (0,), "links": (Link(0, hostile, hostile),)}
    more["need_spans"] = ((0, 5),)
    summary = summary_of(
        (document, f"Two {hostile}", more | {"index": 1}),
        subtopics=(Subtopic((hostile,), 2),),
        notes=(hostile,),
        papers=True,
        uncited=(Reference(document=hostile),),
        uncited_count=1,
    )
    page = show(
        to_html(summary, [document], title=hostile, skipped=[("<b>", hostile)], full_sources=True), PHONE
    )
    page.click("#summary a")
    assert page.text_content("#sources .selected") == f"Two {hostile}"
    for part in (
        "h1",
        "#summary",
        "#references",
        "#uncited",
        "#path",
        "#shares",
        "#notes",
        "article h2",
        "#detail dl",
    ):
        assert hostile in page.text_content(part)
    assert page.title() == hostile
    assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [None, 2, 0]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_policy_stops_a_script_that_got_in(show, story):
    page = show(story.replace("</main>", "<script>window.ran = 1</script></main>"))
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in show.faults.pop()


def test_right_to_left_text_and_the_dark_theme(show, summary_of):
    document = Document("a.txt", "הגשר סגור היום.")
    page = show(to_html(summary_of((document, document.text, {}), language="he"), [document]))
    assert (
        page.locator(".prose p").evaluate_all("all => all.map(p => getComputedStyle(p).direction)")
        == ["rtl"] * 2
    )
    light = background(page.locator("body"))
    page.emulate_media(color_scheme="dark")
    assert background(page.locator("body")) != light


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE])
def test_themes_draw_their_shares_and_open_their_rows(show, viewport):
    markup = (
        "<img src=x onerror=alert(1)> is on my late parcel, and so is </details><script>alert(2)</script>."
    )
    rows = [markup] * 6 + ["The app crashes."] * 3 + ["n/a"]
    page = show(to_html(cs.summarize(rows, "themes", themes=2), rows), viewport)
    widths = [bar.bounding_box()["width"] for bar in page.locator("rect").all()]
    assert [round(6 * width / widths[0]) for width in widths] == [6, 3, 1]
    assert not page.locator("#theme-1 li").first.is_visible()
    page.locator("#theme-1 summary").press("Enter")
    assert page.locator("#theme-1 li:visible").count() == 6
    assert page.locator("#theme-1 li").last.inner_text().startswith(markup)
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
