"""How well a resolver does, and where it goes wrong."""

from antecede.evaluation.challenges import GapScores, WinoBiasScores, score_gap, score_winobias
from antecede.evaluation.corpus import Evaluation, evaluate
from antecede.evaluation.links import Calibration, calibration, judge_links

__all__ = [
    "Calibration",
    "Evaluation",
    "GapScores",
    "WinoBiasScores",
    "calibration",
    "evaluate",
    "judge_links",
    "score_gap",
    "score_winobias",
]
