"""Misconceptions as rules. The learner is the Prolog in `learner/`; Python only feeds it."""
