"""The scripts and styles that the site and the Jupyter widgets share, joined without a bundler."""

from pathlib import Path

from ..drawing import palette

STATIC = Path(__file__).with_name("static")


def script(*hosts: str | Path) -> str:
    """The views, followed by the files that connect them to Python, as one module."""
    views = "retouch.js", "lab.js", "keeping.js", "question.js"
    return joined("dom.js", "save.js", "records.js", "store.js", *views, *hosts)


def styles(*hosts: str | Path) -> str:
    """The palette and the styles of labs, questions and results."""
    return palette.stylesheet() + "\n" + joined("widgets.css", *hosts)


def joined(*names: str | Path) -> str:
    """Files as one text. A bare name is that of one of the library's own."""
    return "\n".join((STATIC / name).read_text("utf-8") for name in names)
