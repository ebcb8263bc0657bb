"""Holds the engine to the figures that the evaluations measure."""

import pytest

from lab.evaluation.brute_force import count_agreements
from lab.evaluation.closets import SIX_CLOSETS, load_closet
from lab.evaluation.learning import count_second_month_rejections
from lab.evaluation.month import SEASONS_F, live_a_month
from lab.evaluation.phrases import Outcome, count_outcomes
from lab.evaluation.scenarios import list_scenarios


def test_every_scenario_has_what_it_must_and_nothing_that_it_must_not():
    faults = {scenario.name: scenario.list_faults() for scenario in list_scenarios()}
    assert len(faults) >= 200
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.slow
def test_a_wear_history_breaks_no_scenario():
    scenarios = [scenario.with_history(0) for scenario in list_scenarios()]
    assert [each.name for each in scenarios if each.list_faults()] == []


# Thirty outfits cannot use four fifths of the large closet.
@pytest.mark.parametrize("name", [name for name in SIX_CLOSETS if name != "large"])
def test_a_month_wears_most_main_pieces_without_needless_repeats(name):
    month = live_a_month(load_closet(name), mean_f=SEASONS_F["spring"])
    assert month.worn / month.eligible >= 0.8
    assert month.needless == 0


@pytest.mark.parametrize("file_name", ["phrases.toml", "phrases_tuning.toml"])
def test_everyday_phrases_are_mostly_read_and_seldom_misread(file_name):
    outcomes = count_outcomes(file_name)
    assert outcomes[Outcome.RIGHT] / outcomes.total() >= 0.85
    assert outcomes[Outcome.WRONG] / outcomes.total() <= 0.05


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_learning_at_least_halves_second_month_rejections(seed):
    learning = count_second_month_rejections(seed=seed, learns=True)
    assert learning <= count_second_month_rejections(seed=seed, learns=False) / 2


def test_on_small_closets_the_search_equals_trying_everything():
    same, compared = count_agreements(size=30, trials=80)
    assert same == compared > 40
