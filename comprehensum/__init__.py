"""Short summaries of many documents, made of their own sentences.

The names in `__init__.pyi` load on first use, so that `comp --help` does not wait for Numba.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
