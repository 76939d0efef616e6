"""The Sphinx extension that `_config.yml` loads."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pybtex.plugin
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle

from simpson_lib.questions import Code, find_question

from . import (
    data,
    exercises,
    generated,
    links,
    practicals,
    quoted,
    references,
    replies,
    sharing,
    slides,
    sources,
    static,
)


def _round_brackets() -> BracketStyle:
    return BracketStyle(left="(", right=")", sep="; ")


@dataclass
class _CitationStyle(AuthorYearReferenceStyle):
    bracket_parenthetical: BracketStyle = field(default_factory=_round_brackets)
    bracket_textual: BracketStyle = field(default_factory=_round_brackets)


def _install_static(app: Sphinx) -> None:
    app.config.html_context["simpson_worker"] = static.install(Path(app.outdir, "_static/simpson"), Path(app.srcdir))
    data.install(Path(app.outdir))
    sharing.draw_card(Path(app.outdir))
    app.config.html_context["simpson_address"] = sources.address(Path(app.srcdir))
    app.add_css_file("simpson/site.css", priority=900)
    app.add_js_file("simpson/site.js", type="module")


def _prepare_source(app: Sphinx, page: str, source: list[str]) -> None:
    text = exercises.joined(
        page, quoted.COMMENT.sub("", sources.as_myst(page, source[0], Path(app.srcdir))), Path(app.srcdir)
    )
    if practicals.PAGE.fullmatch(page):
        text = practicals.for_site(page, text)
    elif page.startswith("exercises/"):
        text = sources.CODE_CELL.sub(lambda cell: _editor(cell[0], page), text)
        text = re.sub(r"^(?=## )", '<div class="sl-progress" data-progress></div>\n\n', text, count=1, flags=re.M)
    # Prompts and numbers come from the exercise pages.
    for name in re.findall(r"exercises/[\w-]+\.md", text):
        app.env.note_dependency(str(Path(app.srcdir, name)))
    if any(kind != "reference" for kind, _ in generated.MARKER.findall(text)):
        for chapter in Path(app.srcdir, "book").glob("*.md"):
            app.env.note_dependency(str(chapter))
    if sources.CODE_CELL.search(text) or generated.MARKER.search(text):
        # A page's outputs come from the library, so a change there must run the page again.
        for file in sources.package_files("*.py"):
            app.env.note_dependency(str(file))
    # KaTeX would break a line after the bar of a conditional probability, as after any other relation.
    text = re.sub(r"\\mid\b", r"\\mid\\nobreak", text)
    source[0] = links.for_site(generated.expanded(text, Path(app.srcdir)))


def _editor(cell: str, page: str) -> str:
    """On the site, a cell that ends in `check(...)` becomes an editor, which starts with that cell's code."""
    for name, starter in exercises.code_questions(cell).items():
        question = find_question(name)
        if isinstance(question, Code) and question.notebook_only:
            return (
                f"```python\n{starter}\n```\n\n**Notebook only.** This one needs packages that do not run on the site. "
                f'<a href="../notebooks/{page}.ipynb" download>Download the notebook</a> to try it.'
            )
        return (
            "```{code-cell}\n:tags: [remove-input]\nfrom dataclasses import replace as _replace\n"
            "from IPython.display import HTML as _HTML\nfrom simpson_lib.questions import find_question as _find\n"
            f"_HTML(_replace(_find({name!r}), starter={starter!r}).html({name!r}))\n```"
        )
    return cell


def _drop_widget_state(app: Sphinx, doctree: object) -> None:
    """Each widget's HTML is published, so the state that a widget manager would need is dead weight."""
    getattr(app.env, "nb_metadata", {}).get(app.env.docname, {}).pop("js_files", None)


def _finish_page(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object) -> None:
    context["metatags"] = (
        f'{context.get("metatags", "")}<meta name="simpson-worker" content="{context["simpson_worker"]}">'
        f'<link rel="icon" href="{context["pathto"]("_static/simpson/icon.svg", True)}">'
    )
    if page == app.config.root_doc:
        context["metatags"] += '<meta name="simpson-front" content="">'
    context["metatags"] += sharing.tags(
        page, context.get("title", ""), context.get("body", ""), context["simpson_address"]
    )
    if re.search("data-(lab|question|workbench)=", context.get("body", "")):
        context["metatags"] += static.boot_script(context["pathto"]("_static/simpson", True), context["simpson_worker"])
    if page not in app.env.found_docs:
        return
    offers = [
        f'<a href="{context["pathto"](f"notebooks/{page}.ipynb", True)}" download>Download this page as a notebook</a>'
    ]
    if chapter := slides.CHAPTER.fullmatch(page):
        offers.append(f'<a href="../slides/{chapter["name"]}.html">Slides for this chapter</a>')
    if launch := binder_link(app.config.html_theme_options, page):
        offers.append(f'<a href="{launch}">Run it on Binder</a>')
    context["body"] += f'<p class="sl-downloads">{" · ".join(offers)}<span class="sl-editions"></span></p>'


def _write_slides(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        slides.write(Path(app.outdir), Path(app.srcdir), app.config.html_context["simpson_worker"], app.env.found_docs)


def _store_replies(app: Sphinx, error: Exception | None) -> None:
    try:
        if error is None:
            replies.store(Path(app.outdir))
    except ValueError as fault:
        # An exception here would be hidden by another, from KaTeX as it cleans up a second time.
        app.statuscode = 1
        logging.getLogger(__name__).error("%s", fault)


def binder_link(options: dict[str, Any], page: str) -> str | None:
    """Where Binder runs a page, once `_config.yml` gives the repository's address on GitHub."""
    repository = re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?", options.get("repository_url", ""))
    if repository is None:
        return None
    branch = options.get("repository_branch", "main")
    return f"https://mybinder.org/v2/gh/{repository[1]}/{branch}?labpath=notebooks/{page}.ipynb"


def _pages_with_an_old_worker(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Python's files are named for their content, so a page that has not changed may name one that has gone."""
    worker = app.config.html_context["simpson_worker"]
    files = {page: Path(app.outdir, f"{page}.html") for page in env.found_docs}
    return [page for page, file in files.items() if file.exists() and worker not in file.read_text("utf-8")]


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension(f"{__package__}.patches")
    app.setup_extension(f"{__package__}.repairs")
    register_plugin("sphinxcontrib.bibtex.style.referencing", "author_year_round", _CitationStyle)
    pybtex.plugin.register_plugin("pybtex.style.formatting", "author_year", references.AuthorYear)
    app.connect("builder-inited", _install_static)
    app.connect("source-read", _prepare_source)
    app.connect("doctree-read", _drop_widget_state)
    app.connect("html-page-context", _finish_page)
    app.connect("build-finished", _write_slides)
    app.connect("build-finished", _store_replies)
    app.connect("env-updated", _pages_with_an_old_worker)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
