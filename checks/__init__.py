"""The linters and type checkers: `python3 run.py check`."""
