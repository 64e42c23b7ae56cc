"""Models of what a student knows, from their answers."""

from inference.knowledge.kinds import KINDS, fit, load

__all__ = ["KINDS", "fit", "load"]
