"""Light edits, as a careful editor quotes: what may be put in, what may be left out, and the result."""
