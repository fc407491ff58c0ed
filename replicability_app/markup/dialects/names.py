"""What the names of blocks and headings mean."""

import difflib
import re

SECTIONS = ("text", "ask", "answer", "notes")
QUARTO_STATEMENTS = {
    "thm": "theorem",
    "lem": "lemma",
    "cor": "corollary",
    "prp": "proposition",
    "cnj": "conjecture",
    "def": "definition",
    "exm": "example",
    "exr": "exercise",
}
STATEMENTS = (*QUARTO_STATEMENTS.values(), "claim", "observation", "remark", "axiom", "algorithm")
_NAMES = {
    "notes": "notes speaker speaker-note speaker-notes presenter-notes",
    "hidden": "hidden content-hidden private secret comment instructor teacher "
    "exercise-end solution-end",
    "answer": "answer solution sol spoiler details dropdown toggle",
    "answer-to-come": "solution-start",  # MyST's, whose solution follows the block
    "callout": "callout note tip hint info warning caution important danger attention error "
    "success seealso admonition question aside margin sidebar topic card epigraph footer "
    "block alertblock exampleblock property assumption criterion",
    "pause": "pause fragment v-click",
    "incremental": "incremental v-clicks",
    "layout": "layout columns column center smaller nonincremental panel-tabset r-stack r-fit-text "
    "r-stretch grid grid-item grid-item-card tab-set tab-item container",
    "proof": "proof",
    "math": "math",
}
# A block's name, and the kind of block that it makes. A name that is not here is kept back.
KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}
KINDS |= {name: name for name in STATEMENTS} | QUARTO_STATEMENTS | {"exercise-start": "exercise"}


def kind_named(name: str) -> str:
    return KINDS.get(re.sub(r"^(prf:|callout-)", "", name.lower()), "")


def section_named(heading: str) -> str:
    """Return the section that a heading begins, if any. A misspelt one must not be projected."""
    name = " ".join(re.findall(r"[^\W_]+", heading.lower()))[:40]
    if name in SECTIONS:
        return name
    if found := re.match(r"(?:(answer|solution)s?|(?:speaker (?:s )?|my )?notes)\b", name):
        return "answer" if found[1] else "notes"
    return next(iter(difflib.get_close_matches(name, ["answer", "notes"], 1, 0.82)), "")
