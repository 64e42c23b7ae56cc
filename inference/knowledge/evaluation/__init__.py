"""Comparing models fairly, by cross-validation."""
