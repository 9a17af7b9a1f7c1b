"""Turns the judge's values into Python's, and back."""

from __future__ import annotations

import datetime
import enum
import math
import numbers
import os
import sys
from collections.abc import Iterable, Mapping, Set
from typing import Any, Callable

import frames

PLAIN = {int, str, bool, type(None)}
MOST_DEPTH = 200
OMITTED = object()
# The attribute that holds a stand-in's path.
STAND_IN = "$path"


class Unfit(Exception):
    """The input cannot be made into what the code declares, which is no fault of the code."""


class Decoder:
    set_of: type = set

    def __init__(self, nodes: list[dict[str, Any]], classes: dict[str, type], scope: Mapping[str, Any]) -> None:
        self.scope = scope
        self.stand_in: Callable[[], object] = object
        self.nodes = [new_node(classes[fields.pop("$class")], fields["val"]) for fields in nodes]
        for node, fields in zip(self.nodes, nodes):
            for name, value in fields.items():
                setattr(node, name, self.decode(value))

    def decode(self, value: Any) -> Any:
        if type(value) is list:
            return value if PLAIN.issuperset(map(type, value)) else [self.decode(item) for item in value]
        if type(value) is not dict:
            return value
        if "$node" in value:
            return self.nodes[value["$node"]]
        if "$float" in value:
            return float(value["$float"])
        if "$bigint" in value:
            return int(value["$bigint"])
        if "$tuple" in value:
            return tuple(self.decode(value["$tuple"]))
        if "$set" in value:
            return self.set_of(hashable(self.decode(item)) for item in value["$set"])
        if "$map" in value:
            return {hashable(self.decode(key)): self.decode(item) for key, item in value["$map"]}
        return self.decode_rich(value)

    def class_named(self, name: str) -> object:
        """A class that the code does not import itself may be inside one that it does, and stand in that one's module."""
        modules = (sys.modules.get(it.__module__) for it in self.scope.values() if isinstance(it, type))
        others = (vars(it)[name] for it in modules if it and name in vars(it))
        return self.scope.get(name) or next(others, None)

    def decode_rich(self, value: dict[str, Any]) -> object:
        """Where the code has no class of that name, a record is a dictionary and a member is its value."""
        kind = self.class_named(value.get("class", ""))
        if "$record" in value:
            fields = {name: self.decode(item) for name, item in value["$record"]}
            return new_record(kind, fields) if isinstance(kind, type) else fields
        if "$enum" in value:
            return kind[value["$enum"]] if isinstance(kind, enum.EnumMeta) else value.get("value", value["$enum"])
        if "$date" in value:
            return (datetime.datetime if "T" in value["$date"] else datetime.date).fromisoformat(value["$date"])
        if "$duration" in value:
            return datetime.timedelta(milliseconds=value["$duration"])
        if "$standIn" in value:
            return self.stand_in()
        if "$bytes" in value:
            return bytes(value["$bytes"])
        if "$table" in value:
            return frames.decode(value, self.decode(value["$table"]))
        if "$callback" in value:
            results = value["$callback"]
            return lambda *args: self.decode(results[sum(map(weight_of, args[: value["arity"]])) % len(results)])
        return OMITTED


class Encoder:
    too_deep: type[Exception] = RecursionError

    def __init__(self, fields: dict[str, list[str]], given: list[object]) -> None:
        self.fields = fields
        self.given = {id(node): index for index, node in enumerate(given)}
        self.nodes: list[dict[str, Any]] = []
        self.indexes: dict[int, int] = {}
        self.unlisted: list[tuple[object, dict[str, Any]]] = []

    def encode(self, value: object) -> Any:
        """Takes a snapshot, so that a later call cannot change an earlier result."""
        self.indexes = {}
        encoded = self.visit(value, 0)
        while self.unlisted:
            node, listing = self.unlisted.pop()
            for name in self.fields[self.class_of(node)]:
                listing[name] = self.visit(getattr(node, name, None), 0)
        return encoded

    def visit(self, value: Any, depth: int) -> Any:
        if type(value) in PLAIN:
            return value
        if depth > MOST_DEPTH:
            raise self.too_deep("the result contains itself, or is nested too deeply")
        if type(value) is list and PLAIN.issuperset(map(type, value)):
            return value.copy()
        if type(value).__name__ == "StandIn" and STAND_IN in vars(value):
            return f"<{vars(value)[STAND_IN]}>"
        if self.class_of(value):
            return self.refer_to(value)
        if isinstance(value, enum.Enum) and not isinstance(value, enum.Flag):
            own = {"value": value.value} if type(value.value) in (int, str) else {}
            return {"$enum": value.name, **own, "class": type(value).__name__}
        if frames.is_frame(value):
            headers, rows = frames.encode(value)
            return {"$table": self.visit(rows, depth + 1), "headers": headers}
        if isinstance(value, datetime.date):
            return {"$date": value.isoformat()}
        if isinstance(value, datetime.timedelta):
            return {"$duration": value / datetime.timedelta(milliseconds=1)}
        if isinstance(value, (bytes, bytearray)):
            return {"$bytes": list(value)}
        if isinstance(value, os.PathLike) or type(value).__module__ == "uuid":
            return str(value)
        if isinstance(value, numbers.Integral):
            return int(value)
        if isinstance(value, numbers.Number) and not isinstance(value, complex):
            return encode_float(float(value))
        if isinstance(value, str):
            return str(value)
        if hasattr(value, "tolist"):
            return self.visit(value.tolist(), depth + 1)
        if isinstance(value, Mapping):
            return {"$map": [self.visit(pair, depth + 1) for pair in value.items()]}
        if fields := fields_of(value):
            return {"$record": [[name, self.visit(getattr(value, name), depth + 1)] for name in fields]}
        if isinstance(value, Iterable):
            items = [self.visit(item, depth + 1) for item in value]
            return {"$set": items} if isinstance(value, Set) and not hasattr(value, "mapping") else items
        return {"$opaque": type(value).__name__}

    def class_of(self, value: object) -> str:
        return next((kind.__name__ for kind in type(value).__mro__ if kind.__name__ in self.fields), "")

    def refer_to(self, node: object) -> dict[str, int]:
        if id(node) not in self.indexes:
            self.indexes[id(node)] = len(self.nodes)
            self.nodes.append({"$was": self.given[id(node)]} if id(node) in self.given else {})
            self.unlisted.append((node, self.nodes[-1]))
        return {"$node": self.indexes[id(node)]}


def node_class(own: type, supplied: type) -> type:
    """A solution's own class of that name is used, unless it keeps its value in another field than LeetCode's."""
    try:
        return own if hasattr(own(0), "val") else supplied
    except TypeError:
        return own if isinstance(own, type) else supplied


def new_node(kind: type, value: object) -> object:
    """The class may be the solution's own, with any constructor."""
    try:
        return kind(value)
    except TypeError:
        return object.__new__(kind)


def new_record(kind: type, fields: dict[str, object]) -> object:
    """What the constructor raises is the code's own doing, unless it could not even be called."""
    if kind.__init__ is object.__init__ and kind.__new__ is object.__new__:
        record = kind()
        vars(record).update(fields)
        return record
    try:
        return kind(**fields)
    except TypeError as error:
        if error.__traceback__ and error.__traceback__.tb_next:
            raise
        raise Unfit(f"Assay cannot make a {kind.__name__} of the input: {error}") from None


def fields_of(value: object) -> list[str]:
    """What an object shows its callers: its public attributes, and the private ones that a property reads."""
    kind = type(value)
    if hasattr(kind, "__dataclass_fields__"):
        return [field.name for field in sys.modules["dataclasses"].fields(value) if not field.name.startswith("_")]
    if listed := getattr(kind, "_fields", None) or getattr(kind, "model_fields", None):
        return list(listed)
    is_standard = kind.__module__.split(".")[0] in getattr(sys, "stdlib_module_names", ["builtins"])
    if isinstance(value, Iterable) or callable(value) or (is_standard and kind.__name__ != "SimpleNamespace"):
        return []
    names = [*getattr(value, "__dict__", ()), *getattr(kind, "__slots__", ())]
    shown = [name for name in names if not name.startswith("_") or isinstance(getattr(kind, name[1:], None), property)]
    return [name.lstrip("_") for name in shown]


def weight_of(value: object) -> int:
    """What an argument adds to the sum that picks a callback's result."""
    if isinstance(value, str):
        return sum(map(ord, value))
    return int(abs(value)) if type(value) in (int, float) else 0


def hashable(value: object) -> object:
    return tuple(map(hashable, value)) if isinstance(value, list) else value


def encode_float(value: float) -> object:
    if math.isnan(value):
        return {"$float": "NaN"}
    if math.isinf(value):
        return {"$float": "Infinity" if value > 0 else "-Infinity"}
    return {"$float": repr(value)} if value.is_integer() else value
