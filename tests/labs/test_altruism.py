import re

import pytest

from simpson_book.altruism.lab_altruism import LAB, shares
from simpson_lib.price import generations, headcounts, price_equation


def test_the_first_generation_matches_a_count():
    # With 10 parents a group, 2 × 10.6 + 8 × 15.4 altruists among 2 × 10.6 + 8 × 11.6 + 8 × 15.4 + 2 × 16.4.
    assert f"from 50.0% to {144.4 / 270:.1%}" in LAB.frame(generation=0).sentence


@pytest.mark.parametrize("every", [None, 1, 10])
def test_the_plotted_shares_follow_the_price_equation(every):
    model = {"benefit": 8, "cost": 1, "gap": 0.6, "regroup_every": every}
    steps = [price_equation(groups) for groups in generations(61, **model)]
    assert shares(headcounts(61, **model))["All"][1:] == pytest.approx([float(step.after) for step in steps[:-1]])
    assert all(after < before for step in steps for before, after in step.groups.values())


def test_sealed_groups_peak_and_decline():
    assert [LAB.frame(generation=t).verdict for t in range(61)] == ["Altruists gain."] * 8 + ["Altruists lose."] * 53


@pytest.mark.parametrize("generation", [0, 60])
def test_regrouping_obeys_hamiltons_rule(generation):
    verdicts = [LAB.frame(regroup="1", cost=2, gap=gap, generation=generation).verdict for gap in (49, 50, 51)]
    assert verdicts == ["Altruists lose.", "Altruists hold level.", "Altruists gain."]


def test_the_model_refuses_a_cost_that_leaves_no_offspring():
    with pytest.raises(ValueError, match="cost=10"):
        generations(5, benefit=1, cost=10, gap=0.5)


@pytest.mark.parametrize("settings", [{"regroup": "1", "gap": 100}, {"regroup": "1", "gap": 0, "cost": 3}, {"gap": 0}])
def test_a_gain_or_a_loss_is_never_shown_as_no_change(settings):
    for generation in range(0, 61, 3):
        frame = LAB.frame(generation=generation, **settings)
        assert not re.search(r"from (\S+) to \1|0\.00 points, and selection within them 0\.00", frame.sentence)
        assert ("goes from" in frame.sentence) == (frame.verdict in ("Altruists gain.", "Altruists lose."))
