"""`comp sections`."""

from dataclasses import replace

from comprehensum.cli.options import Paths
from comprehensum.render.safe import one_line


def sections(paths: Paths) -> None:
    """List the headings that --section can name."""
    from comprehensum.cli.exchange import Exchange
    from comprehensum.readers.formats.headings import closed_up
    from comprehensum.readers.sections import outline_of

    documents = Exchange(paths, None, "text", []).documents()
    documents = [replace(each, headings=tuple(outline_of(each))) for each in documents]
    for document in [each for each in documents if each.headings]:
        print(one_line(document.id))
        levels = closed_up(heading.level for heading in document.headings)
        for (start, *_), level in zip(document.headings, levels, strict=True):
            page = "" if (number := document.page_at(start)) is None else f"  (p. {number})"
            print("  " * level + one_line(document.heading_at(start) or "") + page)
    if bare := [each.id for each in documents if not each.headings]:
        print(one_line(f"No headings in {bare[0]}" + f" and {len(bare) - 1:,} more" * (len(bare) > 1)))
