"""A team's own documents: Markdown, reStructuredText, HTML and PDF."""
