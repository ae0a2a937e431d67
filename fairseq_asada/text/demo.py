"""A demo corpus from the docstrings of installed libraries: the summary line is the title."""

import ast
import importlib.util
import json
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from fairseq_asada.files import write_text

DOMAINS = {"source": ["numpy", "scipy", "sympy", "networkx", "sklearn"], "target": ["torch"]}
MIN_PROSE_WORDS = 15

_DOCSTRING = re.compile(r':[ \t]*\n\s+(r?""".*?""")', re.DOTALL)
_SECTION = re.compile(r"^\s*([A-Z][\w ]+::?\s*$|[-=]{3,}|>>>|\.\. |:param )", re.MULTILINE)
_MARKUP = re.compile(r":\w+:`~?|[`*]")


def write_demo_corpus(folder: Path) -> dict[str, Path]:
    """Write each domain's file unless it is there, and return the paths."""
    paths = {domain: folder / f"{domain}.jsonl" for domain in DOMAINS}
    for domain, path in paths.items():
        if not path.exists():
            pairs = (pair for package in DOMAINS[domain] for pair in _titled_prose(package))
            by_title = dict(pairs)  # overloads share a summary, and would span the splits
            rows = (json.dumps({"title": title, "text": text}) for title, text in by_title.items())
            write_text(path, "\n".join(rows) + "\n")
    return paths


def _titled_prose(package: str) -> Iterator[tuple[str, str]]:
    for docstring in _docstrings(package):
        summary, *paragraphs = re.split(r"\n\s*\n", _MARKUP.sub("", docstring).strip())
        prose = [" ".join(text.split()) for text in paragraphs if not _SECTION.search(text)]
        text = "\n".join(line for line in prose if line[:1].isupper() and line.endswith("."))
        title = " ".join(summary.split()).removesuffix(".")
        is_title = title[:1].isupper() and 3 <= len(title.split()) <= 14 and ". " not in title
        if is_title and len(text.split()) >= MIN_PROSE_WORDS:
            yield title, text


def _docstrings(package: str) -> Iterator[str]:
    spec = importlib.util.find_spec(package)
    if spec is None or spec.origin is None:
        return
    for path in sorted(Path(spec.origin).parent.rglob("*.py")):
        if "tests" in path.parts:
            continue
        # Parsing whole modules would take a minute.
        for literal in _DOCSTRING.findall(path.read_text(encoding="utf-8", errors="replace")):
            try:
                with warnings.catch_warnings():
                    warnings.simplefilter("ignore")
                    docstring = ast.literal_eval(literal)
            except (SyntaxError, ValueError):
                continue
            yield docstring
