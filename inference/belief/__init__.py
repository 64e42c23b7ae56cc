"""The Bayesian network that follows a student link by link."""
