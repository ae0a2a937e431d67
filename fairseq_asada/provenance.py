"""Digests of code, so that nothing is reused once the code that made it has changed."""

import ast
from collections.abc import Iterator
from functools import cache
from importlib import metadata
from pathlib import Path

from fairseq_asada.files import digest_of, key_of

_ROOT = Path(__file__).parents[1]  # the folder that holds this package


@cache
def code_digest(module: str, without: str | None = None) -> str:
    """Covers ``module``, all of this package that it imports, and its libraries' versions.

    Imports of the subpackage ``without`` are not followed.
    """
    sources: set[Path] = set()
    libraries: set[str] = set()
    waiting = [module]
    while waiting:
        name = waiting.pop()
        place = _ROOT / name.replace(".", "/")
        path = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        if not name.startswith(f"{__package__}."):
            libraries.add(name.partition(".")[0])
        elif path not in sources and path.is_file() and not f"{name}.".startswith(f"{without}."):
            sources.add(path)
            waiting += _imported_names(path)
    versions = {library: _version(library) for library in sorted(libraries - {__package__})}
    return key_of(digest_of(sorted(sources)), versions)


def _imported_names(path: Path) -> Iterator[str]:
    """Also those inside functions. ``from a import b`` gives a and a.b: either may be a module."""
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _version(library: str) -> list[str]:
    """Empty for the standard library."""
    return sorted(map(metadata.version, _distributions().get(library, ())))


_distributions = cache(metadata.packages_distributions)
