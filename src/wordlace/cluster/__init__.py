"""Spreads long searches over the workers of a Dask cluster.

The names in `__all__` are public. Every module below this one is private.
"""

from typing import TYPE_CHECKING

from wordlace._lazy import lazy_names

if TYPE_CHECKING:
    from wordlace.cluster.cluster import Cluster

__all__ = ["Cluster"]

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(globals(), {"cluster": ["Cluster"]})
