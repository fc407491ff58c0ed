"""From the Markdown of Quarto, reveal.js, Marp, Slidev, MyST, HackMD and Obsidian to plain lines.

`translation.py` runs the steps. All that is private leaves the text here, so nothing that reads
the plain lines can show it.
"""
