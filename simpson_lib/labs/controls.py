"""What a reader can set in a lab. Each control checks its own values and writes its own native HTML input."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from html import escape
from typing import Any


@dataclass(frozen=True)
class Control:
    """A named value. `draw` receives it as a keyword argument, and a link can set it."""

    name: str
    label: str

    def clean(self, value: Any) -> Any:
        """The value in its proper type, from Python, an input or a link; or a `ValueError` for the reader."""
        raise NotImplementedError

    def html(self, value: Any) -> str:
        raise NotImplementedError

    def extremes(self) -> list[Any]:
        """The values most likely to break a drawing."""
        raise NotImplementedError

    def pressed(self, value: Any, action: str) -> Any:
        """The value after a button in a picture has sent `action`."""
        return value

    def words(self, value: Any) -> str:
        """The value as a reader would say it."""
        return str(value)

    @property
    def initial(self) -> Any:
        return self.clean(vars(self)["default"])


@dataclass(frozen=True)
class Slider(Control):
    """A number from `low` to `high`: an int, or a float if `step` is one."""

    low: float
    high: float
    _: KW_ONLY
    default: float
    step: float = 1
    unit: str = ""

    def clean(self, value: Any) -> float:
        try:
            number = float(value)
        except (TypeError, ValueError):
            number = math.nan
        if not self.low <= number <= self.high:
            raise ValueError(f"{self.label} must be a number from {self.low:,} to {self.high:,}, not {value!r}.")
        return self.nearest(number)

    def nearest(self, number: float) -> float:
        """The closest value that the slider can take."""
        steps = round((max(self.low, min(number, self.high)) - self.low) / self.step)
        return min(round(self.low + steps * self.step, 10), self.high)

    def words(self, value: float) -> str:
        return f"{value:,g}{self.unit}".replace("-", "−", value < 0)

    def html(self, value: float) -> str:
        readout = f"{value:,g}".replace("-", "−")
        return (
            f'<label class="sl-slider" data-control="{self.name}"><span>{escape(self.label)}</span>'
            f'<b aria-hidden="true"><span data-readout>{readout}</span>{escape(self.unit)}</b>'
            f'<input type="range" name="{self.name}" min="{self.low}" max="{self.high}" step="{self.step}" '
            f'value="{value}"></label>'
        )

    def extremes(self) -> list[float]:
        return [self.low, self.high]


@dataclass(frozen=True)
class Count(Slider):
    """A whole number that is typed, not slid."""

    def clean(self, value: Any) -> float:
        # Every count of a table is checked again at each move.
        if type(value) is int and self.step == 1 and self.low <= value <= self.high:
            return value
        number = super().clean(value)
        if number != float(value):
            raise ValueError(f"{self.label} must be a whole number, not {value}.")
        return number

    def box(self, value: float) -> str:
        return (
            f'<input type="number" inputmode="numeric" name="{self.name}" min="{self.low}" max="{self.high}" '
            f'value="{value}" aria-label="{escape(self.label)}">'
        )

    def html(self, value: float) -> str:
        return f'<label class="sl-count" data-control="{self.name}">{escape(self.label)} {self.box(value)}</label>'


@dataclass(frozen=True)
class Choice(Control):
    """One of several `options`, a dict from value to label: radio buttons for a few, a menu for many."""

    options: Mapping[str, str]
    _: KW_ONLY
    default: str

    def clean(self, value: Any) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise ValueError(f"{self.label} must be one of {', '.join(self.options)}, not {value!r}.")
        return value

    def html(self, value: str) -> str:
        if len(self.options) > 4:
            items = "".join(
                f'<option value="{escape(key)}"{" selected" * (key == value)}>{escape(words)}</option>'
                for key, words in self.options.items()
            )
            return (
                f'<label class="sl-menu" data-control="{self.name}">{escape(self.label)}'
                f'<select name="{self.name}">{items}</select></label>'
            )
        items = "".join(
            f'<label><input type="radio" name="{self.name}" value="{escape(key)}"{" checked" * (key == value)}>'
            f"{escape(words)}</label>"
            for key, words in self.options.items()
        )
        return (
            f'<fieldset class="sl-choice" data-control="{self.name}"><legend>{escape(self.label)}</legend>'
            f"{items}</fieldset>"
        )

    def extremes(self) -> list[str]:
        return list(self.options)

    def pressed(self, value: str, action: str) -> str:
        return action if action in self.options else value

    def words(self, value: str) -> str:
        return self.options[value]


@dataclass(frozen=True)
class Picks(Control):
    """A list of any of the `options`. It has no input: each is turned on and off by a `Panel.button` of its name."""

    options: Sequence[str]
    _: KW_ONLY
    default: Sequence[str] = ()

    def clean(self, value: Any) -> list[str]:
        picked = [name for name in value.split(",") if name] if isinstance(value, str) else value
        if not isinstance(picked, list | tuple) or any(name not in self.options for name in picked):
            raise ValueError(f"{self.label} must be among {', '.join(self.options)}, not {value!r}.")
        return [name for name in self.options if name in picked]

    def html(self, value: list[str]) -> str:
        return f'<input type="hidden" name="{self.name}" value="{escape(",".join(value))}">'

    def extremes(self) -> list[list[str]]:
        return [[], *([name] for name in self.options), list(self.options)]

    def pressed(self, value: list[str], action: str) -> list[str]:
        return [name for name in self.options if (name in value) != (name == action)]

    def words(self, value: list[str]) -> str:
        return ", ".join(value) or "nothing"


@dataclass(frozen=True)
class Toggle(Control):
    """On or off."""

    default: bool = False

    def clean(self, value: Any) -> bool:
        if value not in (True, False, "true", "false"):
            raise ValueError(f"{self.label} must be true or false, not {value!r}.")
        return value in (True, "true")

    def html(self, value: bool) -> str:
        return (
            f'<label class="sl-toggle" data-control="{self.name}">'
            f'<input type="checkbox" name="{self.name}"{" checked" * value}>{escape(self.label)}</label>'
        )

    def extremes(self) -> list[bool]:
        return [False, True]

    def pressed(self, value: bool, action: str) -> bool:
        return value != (action == self.name)

    def words(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class Text(Control):
    """Typed or pasted text. With no `rows` it has no box, and only holds state.

    `private` text is kept only in the reader's tab. So are all of a lab's settings, while a private box holds
    anything but its default or a preset's text.
    """

    _: KW_ONLY
    default: str = ""
    rows: int = 3
    most: int = 20_000
    private: bool = False

    def clean(self, value: Any) -> str:
        if not isinstance(value, str):
            raise ValueError(f"{self.label} must be text, not {value!r}.")
        if len(value) > self.most:
            raise ValueError(f"{self.label} can hold {self.most:,} characters, and this has {len(value):,}.")
        return value

    def html(self, value: str) -> str:
        if not self.rows:
            return f'<input type="hidden" name="{self.name}" value="{escape(value)}">'
        return (
            f'<label class="sl-text" data-control="{self.name}">{escape(self.label)}<textarea name="{self.name}" '
            f'rows="{self.rows}" spellcheck="false" autocapitalize="off">\n{escape(value)}</textarea></label>'
        )

    def extremes(self) -> list[str]:
        return [self.default]


@dataclass(frozen=True)
class CountGrid:
    """`Count` controls laid out as a table. Hiding the first control of a row hides the row."""

    columns: Sequence[str]
    rows: Mapping[str, Sequence[Count]]

    def html(self, state: Mapping[str, Any]) -> str:
        head = "".join(f'<th scope="col">{escape(column)}</th>' for column in self.columns)
        body = "".join(
            f'<tr data-control="{counts[0].name}"><th scope="row">{escape(name)}</th>'
            f"{''.join(f'<td>{count.box(state[count.name])}</td>' for count in counts)}</tr>"
            for name, counts in self.rows.items()
        )
        return f'<table class="sl-counts"><thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table>'


@dataclass(frozen=True)
class Buttons:
    """A row of buttons, as a dict from action to label; each sends its action to `on_press`.

    It can stand among a lab's controls or, when the buttons depend on the state, in a frame's `detail`.
    """

    actions: Mapping[str, str]

    def _repr_html_(self) -> str:
        buttons = "".join(
            f'<button type="button" data-press="{escape(action)}">{escape(label)}</button>'
            for action, label in self.actions.items()
        )
        return f'<div class="sl-buttons">{buttons}</div>'
