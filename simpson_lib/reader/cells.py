"""From delimited text to rows of cells."""

import csv
import io
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from .headers import TOP_ROWS, header_fit

SEPARATORS = "\t;,|"


def check_file(path: Path, most_bytes: int, remedy: str) -> None:
    if not path.is_file():
        raise ValueError(f"There is no file {str(path)!r}")
    if path.stat().st_size > most_bytes:
        raise ValueError(f"{path.name} is over the limit of {most_bytes // 10**6:,} MB. {remedy}")


@contextmanager
def decoding(name: str, encoding: str) -> Iterator[None]:
    """Turn a failure to decode the file `name` into advice."""
    try:
        yield
    except UnicodeError as error:
        # Its byte-order mark chose the encoding, so to name another would not help.
        if getattr(error, "encoding", "").startswith("utf-16") and "16" not in encoding:
            raise ValueError(f"{name} starts as UTF-16 text, but is damaged or cut short. Save it again.") from None
        raise ValueError(
            f"{name} is not {encoding.removesuffix('-sig')} text. Save it as CSV UTF-8, or name its encoding, "
            "as in --encoding cp1252 or --encoding utf-16."
        ) from None
    except LookupError as error:
        if isinstance(error, KeyError | IndexError):
            raise
        raise ValueError(f"There is no encoding {encoding!r}. Common ones are utf-8, cp1252 and utf-16.") from None


def find_separator(lines: Sequence[str], expected: Collection[str] = (), *, among: str = SEPARATORS) -> str:
    """The separator that gives a header with most of the `expected` names, or else divides most lines into three.

    >>> find_separator(["id;name", "007;Ng, Al, Jr"], ["id"]), find_separator(["a\\t1,000\\t2,000"])
    (';', '\\t')
    """

    def fit(separator: str) -> tuple[int, ...]:
        try:
            rows = list(csv.reader(lines[:TOP_ROWS], delimiter=separator, skipinitialspace=True))
        except csv.Error:
            return ()
        best = max((header_fit(row, expected) for row in rows), default=(0, 0))
        return (*(best if best[0] else (0, 0)), sum(len(row) > 2 for row in rows), sum(len(row) > 1 for row in rows))

    best = max((mark for mark in among if any(mark in line for line in lines[:TOP_ROWS])), key=fit, default=",")
    # R separates by spaces unless told otherwise.
    return " " if expected and not any(fit(best)[:1]) and fit(" ")[:1] >= (min(len(expected), 2),) else best


def split_lines(lines: Iterable[str], separator: str, name: str, *, spaced: bool = True) -> Iterator[list[str]]:
    """Each line's cells. If `spaced`, a space after a separator is no part of the cell, and a quote may follow it."""
    remaining = iter(lines)
    ended = False

    def source() -> Iterator[str]:
        nonlocal ended
        yield from remaining
        ended = True

    reader = csv.reader(source(), delimiter=separator, skipinitialspace=spaced)
    line = 1
    try:
        for row in reader:
            # The reader looks past the last line only when a quote is still open.
            if ended:
                raise csv.Error("a quote is never closed")
            yield row
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Check the quotes in {name}, from line {line}: {error}") from None


def top_lines(text: str) -> list[str]:
    return list(islice(io.StringIO(text, newline=""), TOP_ROWS))
