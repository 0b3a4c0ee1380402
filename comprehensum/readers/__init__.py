"""Files in, documents out. A format's library is imported only when such a file is read."""

from comprehensum.readers.reading import Reading, Skipped, read, read_all

__all__ = ["Reading", "Skipped", "read", "read_all"]
