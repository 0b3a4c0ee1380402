"""A summary or an analysis as text, JSON, Markdown or a web page."""
