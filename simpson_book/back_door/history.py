"""Undo for the diagram lab, so that no click, paste, preset or reset can lose a reader's graph."""

import json
import zlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Mapping
from typing import Any

from simpson_lib.labs import Lab, State

from .editing import NOTHING_CHOSEN

# The oldest steps are dropped past this length, which is some thousands of ordinary diagrams.
MOST_CHARACTERS = 200_000
# The history travels with every move, so all but this much of it is compressed.
_MOST_PLAIN = 4_000


class LabWithUndo(Lab):
    """Keeps each earlier value of `graph` in `history`, paired with the gesture that replaced it.

    The history is a JSON list of the latest pairs. Before it come blocks of older ones, in base 64, a line each.
    """

    def after(self, state: State, event: Mapping[str, Any], start: State) -> State:
        if event.get("press") == "undo":
            blocks, steps = _read(state["history"])
            if blocks and not steps:
                steps = json.loads(zlib.decompress(a2b_base64(blocks.pop())))
            if not steps:
                return state | {"notice": "There is nothing to undo."}
            text, _ = steps.pop()
            history = _written(blocks, [[old, ""] for old, _ in steps])
            return state | NOTHING_CHOSEN | {"graph": text, "history": history}
        after = super().after(state, event, start)
        if after["graph"] == state["graph"]:
            return after | {"history": state["history"]}
        gesture = _gesture(event, state["graph"], after["graph"])
        return after | {"history": _with_step(state["history"], state["graph"], gesture), "notice": ""}


def _read(history: str) -> tuple[list[str], list[list[str]]]:
    *blocks, latest = history.split("\n")
    return blocks, json.loads(latest or "[]")


def _written(blocks: list[str], steps: list[list[str]]) -> str:
    return "\n".join([*blocks, json.dumps(steps)])


def _with_step(history: str, graph: str, gesture: str) -> str:
    blocks, steps = _read(history)
    if gesture and steps and steps[-1][1] == gesture:
        return history
    if len(plain := json.dumps(steps)) > _MOST_PLAIN:
        blocks.append(b2a_base64(zlib.compress(plain.encode()), newline=False).decode())
        steps = []
    history = _written(blocks, [*steps, [graph, gesture]])
    while len(history) > MOST_CHARACTERS:
        history = history.partition("\n")[2]
    return history


def _gesture(event: Mapping[str, Any], before: str, after: str) -> str:
    """A name shared by a run of events that are undone together: one drag, or one spell of typing."""
    if "move" in event:
        return str(min(event["move"]))
    return "typing" if "set" in event and len(after) - len(before) == 1 else ""
