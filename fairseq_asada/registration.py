"""Register the plugin with fairseq, whichever of the two is imported first."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

_PLUGINS = f"{__package__}.plugins"


def register() -> None:
    """Importing fairseq takes seconds, so this never does it."""
    if "fairseq" in sys.modules:
        import_module(_PLUGINS)
    else:
        sys.meta_path.insert(0, _UtilsFinder())


class _UtilsFinder:
    """Answers for fairseq.utils alone, which is where --user-dir is read."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "fairseq.utils" else None
        if spec is not None and spec.origin is not None:
            spec.loader = _UtilsLoader(name, spec.origin)
        return spec


class _UtilsLoader(SourceFileLoader):
    """fairseq does nothing for a --user-dir that is already imported, so nothing would register."""

    def exec_module(self, module: Any) -> None:
        super().exec_module(module)
        original = module.import_user_module

        def import_user_module(args: Any) -> None:
            if Path(getattr(args, "user_dir", None) or "").name == __package__:
                import_module(_PLUGINS)
            else:
                original(args)

        module.import_user_module = import_user_module
