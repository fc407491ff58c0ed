"""Markdown, on markdown-it and its plugins. It knows nothing of scenes."""
