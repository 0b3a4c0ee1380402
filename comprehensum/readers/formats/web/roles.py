"""What an element is for, by its tag, its ARIA role or its microdata."""

from comprehensum.readers.formats.web.parsing import Element

NAVIGATION = "navigation"
OUTSIDE = "text outside the article"

HEADINGS = {f"h{level}": level for level in range(1, 7)}
PREFORMATTED = {"pre", "xmp", "listing", "plaintext"}
TEXT_BLOCKS = {
    *HEADINGS,
    *PREFORMATTED,
    *("p", "ul", "ol", "dl", "li", "dt", "dd", "blockquote", "figure", "details", "section"),
}
"""These are parts of a text. Other blocks may as well be parts of a site."""
BLOCKS = TEXT_BLOCKS | {
    *("html", "body", "main", "article", "div", "center", "header", "footer", "aside", "nav", "menu", "dir"),
    *("address", "hgroup", "search", "form", "fieldset", "legend", "dialog", "summary", "figcaption", "hr"),
    *("table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th"),
}
UNREAD = {
    *("title", "script", "style", "template", "del", "rt", "rp", "svg", "select", "datalist"),
    *("textarea", "iframe", "noframes", "noembed", "video", "audio", "canvas"),
}
CODE = {"code", "samp", "tt"}
CONTROLS = {"button", "label"}

_TAG_OF_ROLE = {
    "main": "main",
    "article": "article",
    "banner": "header",
    "contentinfo": "footer",
    "complementary": "aside",
    "doc-pullquote": "footer",
    "tooltip": "del",
    "doc-backlink": "del",
    "doc-noteref": "del",
    "doc-pagebreak": "del",
    "button": "button",
    "tab": "button",
    **dict.fromkeys(("dialog", "alertdialog"), "dialog"),
    **dict.fromkeys(("navigation", "menu", "menubar", "search", "toolbar", "doc-toc", "doc-index"), "nav"),
}
_KIND_OF_TAG = {
    "nav": NAVIGATION,
    "search": NAVIGATION,
    "footer": OUTSIDE,
    "dialog": OUTSIDE,
    "address": "bylines",
    "figcaption": "captions",
    "caption": "captions",
}
_KIND_OF_ROLE = {
    **dict.fromkeys(("doc-bibliography", "doc-biblioentry"), "references"),
    **dict.fromkeys(("doc-footnote", "doc-endnote", "doc-endnotes", "comment"), "notes"),
}


def acting_tag(element: Element) -> str:
    """The tag whose part it plays."""
    tag: str = element.tag
    role = element.get("role")
    if role == "heading":
        return level if (level := f"h{element.get('aria-level')}") in HEADINGS else "h2"
    acting = _TAG_OF_ROLE.get(role, tag)
    return tag if acting == "button" and tag in BLOCKS else acting


def kind_left_out(block: Element, tag: str) -> str | None:
    if "comment" in block.get("itemprop", "").split() or block.get("itemtype", "").endswith("Comment"):
        return "comments"
    return _KIND_OF_TAG.get(tag) or _KIND_OF_ROLE.get(block.get("role"))


def is_article_body(block: Element) -> bool:
    """By schema.org, hAtom or h-entry."""
    classes = block.get("class", "").split()
    return "articleBody" in block.get("itemprop", "") or "entry-content" in classes or "e-content" in classes
