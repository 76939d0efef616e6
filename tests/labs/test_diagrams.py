"""The numbers and verdicts of the two diagram labs, and the diagram lab's editing."""

import json
import re
from fractions import Fraction
from itertools import combinations
from random import Random
from string import printable

import pytest

from simpson_book.back_door.estimates import estimates
from simpson_book.back_door.examples import EXAMPLES, KIDNEY_STONES, PROFESSORS
from simpson_book.diagrams.lab_open_paths import rates
from simpson_book.diagrams.stories import STORIES
from simpson_lib import DAG, datasets
from simpson_lib.labs import find_lab

LAB = find_lab("diagram")
UNDO = {"press": "undo"}
OWN = "x [exposure] y [outcome] x <- age -> y <- x"


def subsets(nodes):
    return [chosen for size in range(len(nodes) + 1) for chosen in combinations(sorted(nodes), size)]


def after(*events, graph=OWN):
    return LAB.respond(LAB.state(), [{"set": {"graph": graph}}, *events])


def pressing(*actions, graph=OWN):
    return after(*({"press": action} for action in actions), graph=graph)["state"]


@pytest.mark.parametrize("name", STORIES)
def test_bars_are_level_exactly_when_the_ends_are_separated(name):
    graph, ends = STORIES[name].model.graph, STORIES[name].ends
    for given in subsets(set(graph.nodes) - set(ends)):
        level = all(p == q for p, q in rates(name, given).values() if None not in (p, q))
        assert level == graph.d_separated(*ends, given)


@pytest.mark.parametrize("graph", EXAMPLES.values(), ids=EXAMPLES)
def test_the_estimate_is_the_true_effect_exactly_when_the_set_is_valid(graph):
    for chosen in subsets(set(graph.observed) - {*graph.exposure, *graph.outcome}):
        found = estimates(graph.replace(adjusted=chosen), 0)
        assert (found.adjusted == found.truth) == graph.is_adjustment_set(adjust=chosen)


def test_kidney_stones_give_the_published_rates():
    found = estimates(KIDNEY_STONES, 0)
    assert found.unadjusted == Fraction(273 - 289, 350)
    assert found.truth == Fraction(634983, 762700) - Fraction(6231, 8000)


def test_reversing_one_arrow_moves_the_truth_and_neither_estimate():
    graph = PROFESSORS.replace(adjusted="prepared")
    first, second = estimates(graph, 0), estimates(graph.reverse_edge("prepared", "professor"), 0)
    assert (first.unadjusted, first.adjusted) == (second.unadjusted, second.adjusted)
    assert first.truth == datasets.professors.standardise().difference
    assert second.truth == Fraction(-1, 100)


def test_two_clicks_reverse_remove_and_add_an_arrow():
    for times, arrows in enumerate(["x -> age", "age", "x -> age"], 1):
        graph = DAG(pressing(*["node:x", "node:age"] * times)["graph"])
        assert graph.edges == DAG(f"age -> y <- x; {arrows}").edges


def test_a_cycle_is_refused_and_nothing_changes():
    state = pressing(f"reverse:{json.dumps(['age', '→', 'y'])}")
    assert state["graph"] == OWN
    assert "cycle" in state["notice"]


def test_a_drag_moves_one_node_and_is_undone_in_one_step():
    moves = [{"move": {"x:age": x, "y:age": 99}} for x in (100, 120)]
    first, second = (DAG(after(*moves[:count])["state"]["graph"]).positions for count in (1, 2))
    assert dict(second) == {**first, "age": (120, 99)}
    assert after(*moves, UNDO)["state"]["graph"] == OWN


@pytest.mark.parametrize(
    "event", [{"reset": True}, {"preset": "M-bias"}, {"set": {"graph": "a -> "}}, {"press": "delete:age"}]
)
def test_undo_brings_back_the_readers_own_text(event):
    assert after(event)["state"]["graph"] != OWN
    assert after(event, UNDO)["state"]["graph"] == OWN


def test_a_full_history_drops_its_oldest_steps_and_undoes_the_rest_in_order():
    # Noise, since a text that compresses would not fill the history.
    noise = ["".join(Random(number).choices(printable, k=10_000 + 3 * number)) for number in range(30)]
    texts = [f'"typing"]]\n{each}' for each in noise]
    state = after(*({"set": {"graph": text}} for text in texts))["state"]
    assert len(state["history"]) <= LAB.inputs["history"].most
    undone = []
    while (state := LAB.after(state, UNDO, {}))["notice"] != "There is nothing to undo.":
        undone.append(state["graph"])
    assert 15 < len(undone) < 20
    assert undone == texts[-2::-1][: len(undone)]


def test_a_long_history_stays_small_and_survives_edits_between_undos():
    random, state, expected = Random(0), LAB.state(LAB.presets["M-bias"]), []
    for _ in range(1500):
        if expected and random.random() < 0.3:
            state = LAB.after(state, UNDO, {})
            assert state["graph"] == expected.pop()
        else:
            expected.append(state["graph"])
            state = LAB.after(state, {"press": random.choice(["adjust:society", "latent:contacts"])}, {})
    assert len(state["history"]) < len("".join(expected)) / 5
    while expected:
        state = LAB.after(state, UNDO, {})
        assert state["graph"] == expected.pop()


def test_text_that_cannot_be_read_is_kept_and_no_click_overwrites_it():
    reply = after({"press": "adjust:age"}, graph="a -> b -> a")
    assert "cycle" in reply["error"]
    assert reply["state"]["graph"] == "a -> b -> a"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no treatment and no outcome"),
        ("a -> b; a [exposure]", "has no outcome"),
        (OWN + "".join(f"; z{n} -> y" for n in range(14)), "too large for numbers"),
        (OWN + "".join(f"; z{n} -> y" for n in range(60)), "too large to draw"),
        (OWN + "; age [latent]", "No set works"),
        (OWN + "; age [selected]", "selected on age"),
    ],
)
def test_it_says_what_it_cannot_do(text, words):
    reply = after(graph=text)
    assert words in " ".join(reply["parts"].values())
    assert reply["state"]["graph"] == text


def test_a_name_split_by_a_space_is_pointed_out():
    assert "No arrow touches blood." in after(graph=f"{OWN}; blood pressure -> y")["parts"]["panels"]
    assert "No arrow touches" not in after(graph=f'{OWN}; "blood pressure" -> y')["parts"]["panels"]


def test_invented_numbers_are_not_offered_as_the_effect_in_the_readers_problem():
    assert LAB.frame(graph=OWN).sentence.endswith("with the lab's invented chances.")
    assert LAB.frame().sentence.endswith("if this diagram is right.")


def offered(reply):
    return re.findall(r'aria-pressed="(\w+)"[^>]*>Adjust for (.*?)<', reply["parts"]["detail"])


def fan(ribs):
    """One set of one node blocks every back door, and so do 2 ** ribs larger ones."""
    return "x [exposure] y [outcome] x -> y <- wealth " + " ".join(f"x <- a{n} <- b{n} <- wealth" for n in range(ribs))


@pytest.mark.parametrize(
    ("ribs", "shown", "words"), [(3, 9, "All 9 valid sets"), (5, 16, "17 more"), (12, 16, "over 200")]
)
def test_sets_are_listed_smallest_first_and_none_goes_unmentioned(ribs, shown, words):
    reply = after(graph=fan(ribs))
    assert (offered(reply)[0], len(offered(reply))) == (("false", "{wealth}"), shown)
    assert words in reply["parts"]["detail"]


def test_the_sets_stay_once_one_is_chosen():
    before, chosen = (offered(after(*events, graph=fan(3))) for events in ([], [{"press": 'use:["wealth"]'}]))
    assert chosen == [("true", "{wealth}"), *before[1:]]


def test_several_treatments_and_a_selected_sample_get_a_verdict():
    text = f"{OWN}; w [exposure] S [selected] w -> y; w -> S <- job -> y"
    assert offered(after(graph=text)) == [("false", "{age, job}")]
    assert LAB.frame(graph=f"{text} {{age job}} [adjusted]").verdict == "Adjusting for age and job is valid."
    assert "conditioned on already" in pressing("adjust:S", graph=text)["notice"]


def renaming(name, *events):
    text = f"{OWN}; age <-> y; age [adjusted]"
    return after({"press": "node:age"}, {"set": {"name": name}}, {"press": "rename:age"}, *events, graph=text)


@pytest.mark.parametrize("name", ["years", 'age: "in" <b>years', "உடல்"])
def test_a_renamed_variable_keeps_its_arrows_role_and_place(name):
    old, new = (DAG(renaming(each)["state"]["graph"]) for each in ("age", name))
    assert (new.adjusted, new.children[name], new.positions[name]) == ((name,), ("x", "y"), old.positions["age"])
    assert new.rename_node(name, "age") == old
    assert "<b>years" not in "".join(renaming(name)["parts"].values())
    assert DAG(renaming(name, UNDO)["state"]["graph"]).adjusted == ("age",)


@pytest.mark.parametrize(("name", "words"), [("x", "already a variable"), (" ", "Type a new name"), ("<->", "cannot")])
def test_a_bad_new_name_is_refused_and_can_be_corrected(name, words):
    state = renaming(name)["state"]
    assert words in state["notice"]
    assert (state["node"], state["name"], DAG(state["graph"]).adjusted) == ("age", name, ("age",))


def test_renaming_changes_no_number():
    def rename(old, new):
        return {"press": f"node:{old}"}, {"set": {"name": new}}, {"press": f"rename:{old}"}

    for preset, old in (("Professors", "prepared"), ("Good and bad controls", "age")):
        numbers = re.search("Your estimate.*", after({"preset": preset})["parts"]["sentence"])[0]
        for events in (rename(old, "a"), rename(old, "a") + rename("a", "b"), (*rename(old, "a"), UNDO)):
            reply = after({"preset": preset}, *events)
            assert reply["parts"]["sentence"].endswith(numbers)
            assert (old in DAG(reply["state"]["graph"]).nodes) == (UNDO in events)
