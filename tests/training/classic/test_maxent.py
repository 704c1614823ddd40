import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from antecede.training.classic.maxent import CUT_OFF, Events, fit_ranking, gis


@pytest.fixture
def problem():
    random = np.random.default_rng(0)
    predicates = (random.random((600, 6)) < 0.4).astype(float)
    return predicates, random.random(600) < expit(predicates @ random.normal(size=6))


def test_gis_converges_to_scikit_learns_weights(problem):
    predicates, outcomes = problem
    reference = LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-10).fit(predicates, outcomes)
    assert gis(csr_array(predicates), outcomes, 1000) == pytest.approx(reference.coef_[0], abs=1e-4)


def test_one_step_of_gis_by_hand():
    weights = gis(csr_array(np.ones((4, 1))), np.array([True, True, True, False]), 1)
    assert weights == pytest.approx([np.log(3 / 2) - np.log(1 / 2)])


def test_a_ranking_of_two_is_penalised_logistic_regression(problem):
    predicates, outcomes = problem
    rows = np.stack([predicates, 0 * predicates], axis=1).reshape(-1, 6)
    right = np.stack([outcomes, ~outcomes], axis=1).ravel()
    reference = LogisticRegression(C=1 / 4, fit_intercept=False, tol=1e-10).fit(predicates, outcomes)
    assert fit_ranking(csr_array(rows), right, np.arange(0, 1200, 2), 4) == pytest.approx(
        reference.coef_[0], abs=1e-3
    )


@pytest.mark.parametrize("penalty", [None, 1.0])
def test_the_cut_off_counts_only_the_training_folds(penalty):
    events = Events()
    for number in range(2 * CUT_OFF):
        events.add([["common", *(["rare"] if number < CUT_OFF else [])], []], [True, False], fold=number)
    assert events.fit(penalty).keys() == {"common", "rare"}
    assert events.fit(penalty, without_fold=0).keys() == {"common"}
