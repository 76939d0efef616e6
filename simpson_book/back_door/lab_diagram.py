"""Draw or paste a causal diagram, choose what to adjust for, and compare the estimate with the true effect."""

from functools import lru_cache

from simpson_lib.causal import DAG, Found, GraphError, Path, Verdict
from simpson_lib.display import listing, points
from simpson_lib.drawing import Panel
from simpson_lib.labs import Count, Frame, Text

from ..common.diagram_views import MOST_SETS, STYLES, Column, SetList, note, path_list, ruling
from .canvas import Hand, canvas, words_panel
from .editing import MOST_SEEDS, as_first_named, on_move, on_press, read, written
from .estimates import INVENTED, estimates, estimates_panel
from .examples import EXAMPLES, PROFESSORS
from .history import MOST_CHARACTERS, LabWithUndo
from .placing import drawable

MOST_PATHS = 8
MOST_SETS_COUNTED = 200


def draw(
    graph: str, seed: int, tool: str, node: str, edge: str, traced: str, notice: str, renamed: str, **_: str
) -> Frame:
    diagram, hand = read(graph), Hand(tool, node, edge, traced, notice)
    try:
        x, y = _question(diagram)
        verdict, paths, cut, sets = _findings(_unplaced(graph))
    except GraphError as lack:
        right = Column(words_panel("No question yet", str(lack)), below=note(str(lack), warning=True))
        left = canvas(diagram, (), hand, "Your diagram")
        return Frame([left, right], f"{lack} {notice}".strip(), verdict="No question yet.", hidden={"seed"})
    picture, origin, comparison = _numbers(as_first_named(_unplaced(graph), renamed), seed)
    chosen = f"Adjusting for {listing(diagram.adjusted)}" if diagram.adjusted else "Adjusting for nothing"
    heading = f"{chosen} is {'valid' if verdict else 'not valid'}."
    # A set can be invalid with no open path to blame, as when it holds a mediator.
    why = note(verdict.reason) if verdict.culprits and not verdict.path else ""
    below = (
        origin
        + ruling(heading, good=verdict.holds)
        + why
        + path_list(paths, traced, kinds=True)
        + note(cut) * bool(cut)
    )
    return Frame(
        [canvas(diagram, paths, hand, f"The effect of {x} on {y}"), Column(picture, below=below)],
        f"{verdict.reason} {comparison} {notice}".strip(),
        verdict=heading,
        detail=[SetList(sets, frozenset(diagram.adjusted)) if sets else sets],
        hidden={"seed"},
    )


def _question(graph: DAG) -> tuple[str, str]:
    if graph.exposure and graph.outcome:
        return listing(graph.exposure), listing(graph.outcome)
    lacking = [f"no {role}" for role, nodes in (("treatment", graph.exposure), ("outcome", graph.outcome)) if not nodes]
    raise GraphError(
        f"This diagram has {listing(lacking)}. Choose Edit and click a variable, or write [treatment] and [outcome] "
        "after their names in the text."
    )


@lru_cache(maxsize=32)
def _unplaced(text: str) -> DAG:
    return read(text).replace(positions={})


# To drag a variable, pick one or trace a path changes none of these.
@lru_cache(maxsize=32)
def _findings(graph: DAG) -> tuple[Verdict, list[Path], str, Found[frozenset[str]]]:
    verdict = graph.check_adjustment()
    return verdict, *_paths(graph, verdict), _minimal_sets(graph.replace(adjusted=()))


def _paths(graph: DAG, verdict: Verdict) -> tuple[list[Path], str]:
    """The shortest paths, with the one that the verdict blames, and a sentence if that is not all of them."""
    if not drawable(graph):
        return [], ""
    found = graph.paths(graph.exposure, graph.outcome, limit=MOST_PATHS)
    if found.complete:
        return list(found), found.summary
    blamed = [verdict.path] if verdict.path and verdict.path not in found else []
    cut = f"There are more paths than the {len(found) + len(blamed)} listed and coloured. The verdict covers them all."
    return [*blamed, *found], cut


@lru_cache(maxsize=32)
def _numbers(graph: DAG, seed: int) -> tuple[Panel, str, str]:
    """The picture of the estimates, a note to go under it, and the same in a sentence."""
    try:
        found = estimates(graph, seed)
    except ValueError as lack:
        return words_panel("No numbers", str(lack)), note(str(lack), warning=True), str(lack)
    truth = (
        "exactly the true effect"
        if found.adjusted == found.truth
        else f"and the true effect is {points(found.truth, 2)}"
    )
    proviso = "with the lab's invented chances" if found.origin == INVENTED else "if this diagram is right"
    sentence = f"Your estimate is {points(found.adjusted, 2)} points, {truth}, {proviso}."
    return estimates_panel(found), note(found.origin), sentence


@lru_cache(maxsize=8)
def _minimal_sets(graph: DAG) -> Found[frozenset[str]]:
    return graph.adjustment_sets(limit=MOST_SETS_COUNTED if drawable(graph) else MOST_SETS)


LAB = LabWithUndo(
    title="The diagram lab",
    instruction="Choose what to adjust for, and try to land your estimate on the true effect. Then edit the diagram, "
    "or paste your own. Tab and Enter do whatever a click does, and Undo brings back any diagram, even after Reset.",
    controls=[
        Text("graph", "The diagram as text, in dagitty's syntax or DOT", default=written(PROFESSORS), rows=4),
        Count("seed", "Set of invented numbers", 0, MOST_SEEDS, default=0),
        Text("renamed", "Variables renamed", rows=0),
        Text("tool", "Tool", default="adjust", rows=0, private=True),
        *(Text(name, name.title(), rows=0, private=True) for name in ("node", "edge", "traced", "notice", "name")),
        Text("history", "History", rows=0, most=MOST_CHARACTERS, private=True),
    ],
    # A diagram of two variables has nothing to adjust for, so it opens ready to be drawn on.
    presets={
        label: {"graph": written(graph), "tool": "adjust" if len(graph.nodes) > 2 else "edit"}
        for label, graph in EXAMPLES.items()
    },
    styles=STYLES,
    draw=draw,
    on_press=on_press,
    on_move=on_move,
)
