"""A list's item keeps what leads in to it, and an answer keeps its question."""

import pytest

import comprehensum as cs
from office_writer import docx, paragraph

BANNED = ["Light candles in the packing shed.", "Drive the tractor on the public road.", "Feed the geese."]
AFTER = "Pickers are paid every Friday at the gate."
LEAD_IN = "Pickers must not:"
FILES = {
    "a.md": f"{LEAD_IN}\n\n" + "".join(f"- {each}\n" for each in BANNED) + f"\n{AFTER}",
    "a.html": f"<p>{LEAD_IN}</p><ol>" + "".join(f"<li><p>{each}" for each in BANNED) + f"</ol><p>{AFTER}",
    "a.txt": f"{LEAD_IN}\r\n"
    + "".join(f"({n}) {each}\r\n" for n, each in zip("abc", BANNED, strict=True))
    + f"\r\n{AFTER}",
}
CHANGES = """# Changes
## 2.1 - 2024-05-02
### Fixed
- Passwords are written to the log.
### Added
- Uploads resume by themselves.
## 2.0 - 2024-01-09
### Added
- Folders sync at night.
"""
FAQ = """# Help
## Can I cancel a monthly plan?
Yes, at any time.
## Can I cancel a yearly plan?
We refund the whole amount.
## Do you sell my data?
Never.
"""


@pytest.fixture
def ask(tmp_path):
    def ask(name, content, query, **budget):
        (path := tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return cs.summarize(cs.read(path), query=query, **budget or {"sentences": 1}).text

    return ask


@pytest.mark.parametrize("name", FILES)
def test_an_item_shows_its_lead_in_and_what_follows_the_list_does_not(ask, name):
    assert ask(name, FILES[name], "May I drive the tractor?") == f"[{LEAD_IN}] {BANNED[1]}"
    assert ask(name, FILES[name], "When is one paid?") == AFTER


def test_a_word_files_list(ask):
    item = '<w:p><w:pPr><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr><w:r><w:t>{}</w:t></w:r></w:p>'
    content = docx(paragraph(LEAD_IN), *map(item.format, BANNED), paragraph(AFTER))
    assert ask("a.docx", content, "May I drive the tractor?") == f"[{LEAD_IN}] {BANNED[1]}"
    assert ask("a.docx", content, "When is one paid?") == AFTER


def test_a_lead_in_that_is_quoted_is_not_put_in_again(ask):
    assert ask("a.md", FILES["a.md"], "What must pickers not do?", words=60).count(LEAD_IN) == 1


@pytest.mark.parametrize("words", range(10, 26, 3))
def test_room_is_made_for_the_lead_in(ask, words):
    text = ask(
        "a.md", FILES["a.md"], "May I light candles, drive the tractor or feed the geese?", words=words
    )
    assert LEAD_IN in text and len(text.split()) <= words


def test_an_inner_list_shows_both_lead_ins_and_the_outer_goes_on(ask):
    text = f"{LEAD_IN}\n\n- In a frost:\n  - {BANNED[0]}\n  - {BANNED[2]}\n- {BANNED[1]}\n"
    assert ask("a.md", text, "May I feed the geese?") == f"[{LEAD_IN}] [In a frost:] {BANNED[2]}"
    assert ask("a.md", text, "May I drive the tractor?") == f"[{LEAD_IN}] {BANNED[1]}"


def test_a_heading_ends_a_lead_ins_hold(ask):
    text = f"# Rules\n\n{LEAD_IN}\n\n- {BANNED[0]}\n\n## Summary\n\n- {AFTER}\n"
    assert ask("a.md", text, "When is one paid?") == AFTER


def test_a_change_shows_its_kind_and_its_version(ask):
    assert ask("a.md", CHANGES, "Are passwords logged?").startswith("[2.1 - 2024-05-02:] [Fixed:] Passwords")


def test_an_answer_shows_its_question_only_among_questions(ask):
    refund = "We refund the whole amount."
    assert ask("a.md", FAQ, "Is there a refund?") == f"[Can I cancel a yearly plan?] {refund}"
    assert ask("a.md", FAQ.replace("data?", "data"), "Is there a refund?") == refund


def test_the_heading_above_a_heading_is_searched(ask):
    text = "# Rules\n## Hotels\n### Abroad\nThe limit is £150.\n## Meals\n### Abroad\nThe limit is £45.\n"
    assert ask("a.md", text, "What is the limit for meals?").endswith("£45.")
    assert ask("a.md", text, "What is the limit for hotels?").endswith("£150.")


def test_a_manuals_entry_shows_what_it_is_of(ask):
    text = "# Settings\n## max_rows\nCaps a table.\n## log_level\nOutput is silent by default.\n"
    assert ask("a.md", text, "Is output silent?") == "[log_level:] Output is silent by default."


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("Never do any of the following.", "[Never do any of the following.] "),
        ("Forbidden on the farm", "[Forbidden on the farm:] "),
        ("The farm opens at six.", ""),
    ],
)
def test_a_lead_in_needs_no_colon(ask, written, shown):
    assert ask("a.md", FILES["a.md"].replace(LEAD_IN, written), "May I feed the geese?") == shown + BANNED[2]


def test_a_numbered_lead_in_is_no_heading(ask):
    lead_in = "2.3 None of these claims is true:"
    text = f"2.2 {AFTER}\n\n{lead_in}\n\n(a) The geese are sold at Easter.\n(b) The tractor is new.\n"
    assert ask("a.txt", text, "When are the geese sold?") == f"[{lead_in}] The geese are sold at Easter."


@pytest.mark.parametrize("heading", ["Option B: sell", "Theories we ruled out", "Old rules (withdrawn)"])
def test_what_is_not_so_shows_its_heading_even_in_an_input_that_fits(tmp_path, heading):
    text = f"# Farm\n## Pay\n{AFTER}\n## {heading}\nWe sell the geese.\n"
    (path := tmp_path / "a.md").write_text(text)
    assert cs.summarize(cs.read(path)).text == f"{AFTER} [{heading}:] We sell the geese."


def test_the_outer_lead_in_comes_back_after_an_inner_list(tmp_path):
    text = f"{LEAD_IN}\n\n- In a frost:\n  - {BANNED[0]}\n- {BANNED[1]}\n"
    (path := tmp_path / "a.md").write_text(text)
    assert cs.summarize(cs.read(path)).text == f"{LEAD_IN}\nIn a frost:\n{BANNED[0]} [{LEAD_IN}] {BANNED[1]}"


@pytest.mark.parametrize(
    ("other", "is_shown"), [("Orrin Farms Q2 report", True), ("Frost hits growers", False)]
)
def test_a_result_shows_its_title_in_a_series_of_reports(other, is_shown):
    reports = [
        cs.Document("a", "Revenue rose 4% to $2 million.", "Orrin Farms Q1 report"),
        cs.Document("b", AFTER, other),
    ]
    text = cs.summarize(reports, query="How did revenue move?", sentences=1).text
    assert text == "[Orrin Farms Q1 report:] " * is_shown + reports[0].text


def test_a_cell_keeps_the_verdict_beside_it(ask):
    row = "<tr><td>The farm will buy every picker a new ladder.<td>Rejected"
    page = f"<p>{AFTER}<table><tr><th>Proposal<th>Outcome{row}</table>"
    assert ask("a.html", page, "Do pickers get a ladder?").startswith("Rejected: The farm")


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize(
    ("before", "shown"),
    [
        ("You may:\n\n- Wear boots.\n\nDo not:\n\n- Smoke.\n- ", "[Do not:] "),
        ("- Rejected plans\n  - Close the shed\n- ", ""),
        ("Do not:\n\n1. Smoke.\n\n   That is a fire rule.\n\n2. ", "[Do not:] "),
        ("Do not:\n\n" + "".join(f"- Touch machine {n}.\n" for n in range(300)) + "- ", "[Do not:] "),
        ("".join(f"- Option {n}:\n  - Part {n} fits:\n" for n in range(600)) + "- ", ""),
    ],
    ids=["second list", "after an inner list", "after a second paragraph", "long", "many inner lists"],
)
def test_which_lead_in_holds(ask, name, before, shown):
    assert ask(name, before + BANNED[2], "May I feed the geese?") == shown + BANNED[2]


def test_a_lead_in_to_code_is_not_that_of_the_next_list(ask):
    assert ask("a.md", f"Run this:\n\n```\nls -l\n```\n\n- {AFTER}\n- Rest.", "When is one paid?") == AFTER


@pytest.mark.parametrize("bullet", "•◦")
def test_a_bullet_joins_no_later_sentences(bullet):
    found = cs.analyze(f"{bullet} 内核\n\n{bullet} 外壳\n\n磁盘会损坏。请定期检查。").sentences
    assert [each.text for each in found][2:] == ["磁盘会损坏。", "请定期检查。"]


@pytest.mark.parametrize(("marks", "frame"), [('""', "[Quoted:] "), ("“”", "[Quoted:] "), ("  ", "")])
def test_the_middle_of_a_quotation_is_marked_as_one(marks, frame):
    said = "The firm has falsified its dust readings."
    wants = "".join(
        f"We want {each} for all in this valley. " for each in ("work", "air", "homes", "buses", "shops")
    )
    text = f"{marks[0]}{wants}{said} It must stop,{marks[1]} Ann Rusk said. {AFTER}"
    assert cs.summarize(text, query="Were readings falsified?", sentences=1).text == frame + said
    assert cs.summarize(text, query="When is one paid?", sentences=1).text == AFTER
    assert "[" not in cs.summarize(text).text


def test_an_archived_passage_says_so():
    passages = [cs.Document("a", "Anyone can have a refund.", "Refunds (archived)"), cs.Document("b", AFTER)]
    assert cs.summarize(passages, query="Is there a refund?").text.startswith("[Refunds (archived):] Anyone")


def test_the_last_item_of_one_list_does_not_lead_in_to_another(ask):
    text = f"1. Pears\n2. Plums\n\n- {AFTER}\n- Rest.\n"
    assert ask("a.txt", text, "When is one paid?") == AFTER


@pytest.mark.parametrize(("indent", "is_led"), [(3, False), (7, True)])
def test_a_paragraph_goes_on_with_a_list_only_if_it_is_indented_past_the_markers(ask, indent, is_led):
    items = "".join(f"    {number}. {each}\n" for number, each in enumerate(BANNED, 1))
    text = ask("a.txt", f"   {LEAD_IN}\n{items}\n{' ' * indent}{AFTER}\n", "When are pickers paid?")
    assert text == f"[{LEAD_IN}] " * is_led + AFTER


def test_an_item_that_ends_in_a_bracket_keeps_its_line():
    items = ["Ann Rusk (until May)", "The kiln was relined. (It took a week.)", "Bo Vane"]
    assert cs.summarize(cs.Document.from_sentences("a", items)).text == "{}\n{} {}".format(*items)
