"""What it takes to compare a program with another: a clock that stands still, chance that repeats, and stand-ins."""

from __future__ import annotations

import datetime
import gc
import random
import sys
import time
from typing import Any, Callable, Iterator, NoReturn

from wire import STAND_IN, Decoder, Unfit

MASK = 2**32 - 1


class Chance:
    """Mulberry32, as JavaScript's harness has it, so that the usual ways of drawing give the same in both."""

    state = 0

    def random(self) -> float:
        self.state = mixed = (self.state + 0x6D2B79F5) & MASK
        mixed = (mixed ^ mixed >> 15) * (mixed | 1) & MASK
        mixed ^= (mixed + (mixed ^ mixed >> 7) * (mixed | 61)) & MASK
        return (mixed ^ mixed >> 14) / 2**32


def prepare(observing: dict[str, Any]) -> Callable[[], bool]:
    """Returns what starts chance anew, and says whether it had been drawn on."""
    if "nowMs" in observing:
        stop_clock(observing["nowMs"] / 1000)
    chance, shared = Chance(), random.random.__self__

    def restart() -> bool:
        has_drawn = chance.state != observing["seed"] + 1
        shared.seed(observing["seed"])
        chance.state = observing["seed"] + 1
        return has_drawn

    def seed(own: object = None, version: int = 2) -> None:
        chance.state = random.Random(own).getrandbits(32) if own is not None else chance.state

    shared.random = random.random = chance.random
    shared._randbelow = lambda limit: int(chance.random() * limit)
    random.seed = seed
    restart()
    return restart


def stop_clock(now: float) -> None:
    time.time = lambda: now
    time.time_ns = lambda: round(now * 1000) * 10**6
    for name in ("gmtime", "localtime"):
        setattr(time, name, lambda seconds=None, read=getattr(time, name): read(now if seconds is None else seconds))
    # A subclass would show in every result, so the built-in class itself is changed.
    members = gc.get_referents(vars(datetime.datetime))[0]
    members["now"] = classmethod(lambda kind, tz=None: kind.fromtimestamp(now, tz))
    members["utcnow"] = classmethod(lambda kind: kind.fromtimestamp(now, datetime.timezone.utc).replace(tzinfo=None))
    sys._clear_type_cache()


class ReversedSet(set):
    def __iter__(self) -> Iterator[object]:
        return reversed([*set.__iter__(self)])

    def pop(self) -> object:
        item = next(iter(self)) if self else set.pop(self)
        self.discard(item)
        return item


def with_sets_reversed(code: str) -> object:
    """Parses the code, and has each set that it works out give its items backwards."""
    import ast

    class Reversing(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            # A pattern may hold what looks like a sum.
            if type(node).__name__ != "MatchValue":
                self.generic_visit(node)
            if not isinstance(node, (ast.Set, ast.SetComp, ast.BinOp, ast.Call)):
                return node
            return ast.copy_location(ast.Call(ast.Name("_assay_reversed", ast.Load()), [node], []), node)

    Decoder.set_of = ReversedSet
    sys.modules["builtins"]._assay_reversed = lambda it: ReversedSet(it) if type(it) is set else it
    return ast.fix_missing_locations(Reversing().visit(ast.parse(code)))


def exports_of(scope: dict[str, Any]) -> list[dict[str, object]]:
    """Lists what a module offers. protocol.ts describes an item."""
    import inspect

    def described(value: object) -> dict[str, object]:
        if isinstance(value, type) or not callable(value) or type(value).__module__ in ("typing", "types"):
            return {"isClass": callable(value), "members": sorted(type.__dir__(value)) if isinstance(value, type) else None}
        try:
            params = [it for it in inspect.signature(value).parameters.values() if it.kind <= it.POSITIONAL_OR_KEYWORD]
        except (TypeError, ValueError):
            params = []
        return {"params": [it.name for it in params], "required": sum(it.default is it.empty for it in params)}

    def binding_of(value: Any) -> dict[str, object] | None:
        try:
            params = inspect.signature(value).parameters.values()
        except (TypeError, ValueError):
            return None
        single = [it for it in params if it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)]
        return {
            "positional": [it.name for it in single if it.kind != it.KEYWORD_ONLY],
            "named": [it.name for it in single if it.kind != it.POSITIONAL_ONLY],
            "required": [it.name for it in single if it.default is it.empty],
            "takesMore": any(it.kind == it.VAR_POSITIONAL for it in params),
            "takesOthers": any(it.kind == it.VAR_KEYWORD for it in params),
        }

    return [{"name": name, **described(value), "binding": binding_of(value)} for name, value in [*scope.items()] if not name.startswith("_")]


def refuse(self: StandIn, *_: object) -> NoReturn:
    raise Unfit(f"The code needs a real value for {vars(self)[STAND_IN]}, where Assay has only a stand-in.")


class StandIn:
    """Takes any call, and notes it. Whatever is asked of it is another stand-in."""

    def __init__(self, path: str, note: Callable[[str, list[object]], None]) -> None:
        vars(self).update({STAND_IN: path, "$note": note})

    def __getattr__(self, name: str) -> StandIn:
        if name.startswith("__"):
            raise AttributeError(name)
        return vars(self).setdefault(name, StandIn(f"{vars(self)[STAND_IN]}.{name}", vars(self)["$note"]))

    def __setattr__(self, name: str, value: object) -> None:
        vars(self)[name] = value
        vars(self)["$note"](f"{vars(self)[STAND_IN]}.{name}=", [value])

    def __call__(self, *args: object, **named: object) -> StandIn:
        vars(self)["$note"](vars(self)[STAND_IN], [*args, *([named] if named else [])])
        return StandIn(f"{vars(self)[STAND_IN]}()", vars(self)["$note"])

    def __bool__(self) -> bool:
        return True

    __str__ = __format__ = __iter__ = __len__ = __getitem__ = __contains__ = __int__ = __float__ = refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __lt__ = __le__ = __gt__ = __ge__ = refuse
