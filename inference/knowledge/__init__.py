"""Models of what a student knows, from their answers."""
