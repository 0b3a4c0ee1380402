"""The messages of an email thread, in whatever file it came."""
