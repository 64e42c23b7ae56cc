"""One student at work: their map, what the tutor believes, and what it asks."""
