"""Facts about each sentence, and the space in which sentences are compared."""
