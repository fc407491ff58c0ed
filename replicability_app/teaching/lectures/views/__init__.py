"""Slides, article, handout and speaker's window. Each shows only what its deck holds."""
