"""The KDD Cup 2010 ensemble of Pardos and Heffernan, with boosted trees and an LSTM added."""

from inference.knowledge.ensemble.model import Ensemble

__all__ = ["Ensemble"]
