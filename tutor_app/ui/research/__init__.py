"""The Research view."""
