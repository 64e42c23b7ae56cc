"""Bayesian knowledge tracing and its variants."""
