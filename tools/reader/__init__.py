"""Fit the reader: `python -m tools.reader`. docs/reader.md has the method."""
