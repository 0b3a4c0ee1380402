"""The report in headless Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

import comprehensum as cs
from comprehensum import Document, Link, Subtopic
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
    page = browser.new_page(offline=True)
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
    document = Document.from_sentences(hostile, [f"One {hostile}", f"Two {hostile}"])
    more = {"concepts": (hostile,), "subtopic": 0, "needs": (0,), "links": (Link(0, hostile, hostile),)}
    more["need_spans"] = ((0, 5),)
    summary = summary_of(
        (document, f"Two {hostile}", more | {"index": 1}),
        subtopics=(Subtopic((hostile,), 2),),
        notes=(hostile,),
    )
    page = show(
        to_html(summary, [document], title=hostile, skipped=[("<b>", hostile)], full_sources=True), PHONE
    )
    page.click("#summary a")
    assert page.text_content("#sources .selected") == f"Two {hostile}"
    for part in ("h1", "#summary", "#path", "#shares", "#notes", "article h2", "#detail dl"):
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
