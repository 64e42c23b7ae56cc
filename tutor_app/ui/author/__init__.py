"""Writing a course."""
