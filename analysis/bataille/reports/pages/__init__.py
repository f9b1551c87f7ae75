"""Pages about deals, in Markdown and HTML."""
