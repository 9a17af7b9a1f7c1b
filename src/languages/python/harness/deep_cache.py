"""Memoisation that recurses as deep as plain calls do.

Python 3.12 and 3.13 stop recursion through C at a few thousand levels, and `functools.cache` is written in C.
"""

from __future__ import annotations

import functools
import importlib.util
import sys
from typing import Any, Callable

Function = Callable[..., Any]
KEYWORDS = object()


def install() -> None:
    if (3, 12) <= sys.version_info < (3, 14):
        functools._lru_cache_wrapper = memoised


def memoised(function: Function, maxsize: int | None, typed: bool, info: Function) -> Function:
    """The usual kind is written out here, since the library's own Python is five times slower than its C."""
    if maxsize is not None or typed:
        return functools_without_c()._lru_cache_wrapper(function, maxsize, typed, info)
    results: dict[Any, Any] = {}
    hits = misses = 0

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        nonlocal hits, misses
        key = (*args, KEYWORDS, *kwargs.items()) if kwargs else args
        result = results.get(key, results)
        if result is results:
            misses += 1
            result = results[key] = function(*args, **kwargs)
        else:
            hits += 1
        return result

    def clear() -> None:
        nonlocal hits, misses
        hits = misses = 0
        results.clear()

    wrapper.cache_clear = clear
    wrapper.cache_info = lambda: info(hits, misses, None, len(results))
    return wrapper


@functools.cache
def functools_without_c() -> Any:
    module = importlib.util.module_from_spec(functools.__spec__)
    accelerated, sys.modules["_functools"] = sys.modules["_functools"], None
    try:
        functools.__spec__.loader.exec_module(module)
    finally:
        sys.modules["_functools"] = accelerated
    return module
