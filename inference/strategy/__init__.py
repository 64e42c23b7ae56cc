"""Predict how a student will solve a problem, and say why (Shakya, Rus and Venugopal, 2021)."""
