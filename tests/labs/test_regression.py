import re
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from simpson_book.regression import lab_clusters as clusters
from simpson_lib.trends import slopes


@pytest.mark.parametrize("preset", [{}, *clusters.LAB.presets.values(), {"slope": 1, "old_x": 20, "young_y": 80}])
def test_the_stated_slopes_are_those_of_the_points_drawn(preset):
    state = clusters.LAB.state(preset)
    slope = state["slope"]
    groups = [
        np.array([(state[f"{key}_x"] + dx, state[f"{key}_y"] + slope * dx + dy) for dx, dy in clusters.OFFSETS])
        for key in clusters.GROUPS
    ]
    assert [np.polyfit(*group.T, 1)[0] for group in groups] == pytest.approx([slope] * 3)
    pooled = np.polyfit(*np.vstack(groups).T, 1)[0]
    assert f"{pooled:+.2f} in the pool".replace("-", "−") in clusters.LAB.frame(**state).sentence


def test_verdicts():
    verdicts = [clusters.LAB.frame(**preset).verdict for preset in [{}, *clusters.LAB.presets.values()]]
    assert verdicts == ["Reversed.", "Not reversed.", "Not reversed.", "A slope from nothing."]


@pytest.mark.parametrize("slope", [-1, 0, 1])
@pytest.mark.parametrize("centre", [(20, 20), (50, 50), (80, 80)])
def test_names_stay_apart_when_the_clusters_coincide(centre, slope):
    panel = clusters.LAB.frame(slope=slope, **clusters.centres(centre, centre, centre)).panels[0]
    heights = re.findall(r'<text[^>]* y="([\d.]+)"[^>]*>(?:Young|Middle-aged|Old)<', panel._repr_html_())
    assert len(heights) == 3
    assert min(np.diff(sorted(map(float, heights)))) >= 16


def points_of(key, state):
    slope = Fraction(str(state["slope"]))
    return [(state[f"{key}_x"] + dx, state[f"{key}_y"] + slope * dx + dy) for dx, dy in clusters.OFFSETS]


def test_the_printed_parts_add_up_and_stay_near_the_truth():
    random = Random(17)
    moved = [
        {"slope": random.randint(-10, 10) / 10} | {name: random.randint(20, 80) for name in clusters.START}
        for _ in range(300)
    ]
    for values in [{}, *clusters.LAB.presets.values(), *moved]:
        state = clusters.LAB.state(values)
        frame, trends = clusters.LAB.frame(**state), slopes({key: points_of(key, state) for key in clusters.GROUPS})
        figures = re.findall(r"[+−]?\d\.\d+", frame.panels[1].alt)
        within, between, pooled = (Fraction(figure.replace("−", "-")) for figure in figures)
        assert within + between == pooled
        assert f"{figures[2]} in the pool" in frame.sentence
        assert abs(within - (1 - trends.between_share) * trends.within.slope) < 0.01
        assert abs(between - trends.between_share * (trends.between.slope or 0)) < 0.01


@pytest.mark.parametrize("exercise", [20, 50, 80])
def test_stacked_clusters_are_named_at_their_own_height(exercise):
    centres = [(exercise, height) for height in (28, 50, 72)]
    panel = clusters.LAB.frame(**clusters.centres(*centres)).panels[0]
    heights = re.findall(r'<text[^>]* y="([\d.]+)"[^>]*>(?:Young|Middle-aged|Old)<', panel._repr_html_())
    assert list(map(float, heights)) == pytest.approx([panel.pixel(centre)[1] for centre in centres], abs=6)
