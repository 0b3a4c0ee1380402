"""`python -m comprehensum` is `comp`."""

import sys

from comprehensum.cli import main

if __name__ == "__main__":
    sys.exit(main())
