"""The coreference metrics."""

from antecede.scoring.bootstrap import Comparison, paired_bootstrap
from antecede.scoring.matching import Settings
from antecede.scoring.pairing import pair_documents
from antecede.scoring.scores import Figures, Report, Scores, conll_f1, score

__all__ = [
    "Comparison",
    "Figures",
    "Report",
    "Scores",
    "Settings",
    "conll_f1",
    "pair_documents",
    "paired_bootstrap",
    "score",
]
