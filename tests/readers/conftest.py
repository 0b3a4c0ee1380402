import pytest


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def blocks(save):
    """A file's paragraphs without their bullets, each heading with a "#" before it."""
    from comprehensum.readers import read
    from comprehensum.readers.formats.prose import without_bullets

    def blocks(name, content, **options):
        (document,) = read(save(name, content), **options)
        headings = {document.text[heading.start : heading.end] for heading in document.headings}
        texts = without_bullets(document.text).split("\n\n")
        return [f"# {block}" if block in headings else block for block in texts]

    return blocks


@pytest.fixture
def refusal(save):
    """The one line with which a file is refused."""
    from comprehensum.readers import read
    from comprehensum_shared.errors import InputError

    def refusal(name, content, **options):
        with pytest.raises(InputError) as caught:
            read(save(name, content), **options)
        message = str(caught.value)
        assert name in message and "\n" not in message
        return message

    return refusal
