"""What we estimate: beliefs, misconceptions and student models."""
