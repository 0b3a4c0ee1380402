"""Which earlier sentences a sentence needs."""
