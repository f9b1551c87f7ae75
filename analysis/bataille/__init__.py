"""An engine for the card games that the deal decides: War, Bataille Corse and Beggar-my-neighbour.

The names in `__all__` are the public API (docs/python.md). Every module below this one is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bataille.public import *  # noqa: F403
else:
    # Loaded on first use, so that a command imports only what it needs.

    def __getattr__(name: str) -> object:
        public = import_module("bataille.public")
        if name not in ("__all__", *public.__all__):
            raise AttributeError(f"module 'bataille' has no attribute {name!r}")
        return globals().setdefault(name, getattr(public, name))

    def __dir__() -> list[str]:
        return __getattr__("__all__")
