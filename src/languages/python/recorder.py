# Follows probes.py in a copy of the code whose calls are recorded. common/writing/probes.ts describes a record.
import functools as _assay_functools
import inspect as _assay_inspect
import threading as _assay_threading


def _assay_recorder() -> "tuple[object, object]":
    # The code may define these names for itself.
    from builtins import BaseException, Exception, bool, bytes, dict, float, frozenset, int, issubclass, len, list
    from builtins import object, range, repr, set, sorted, str, tuple, type
    from datetime import date
    from enum import Enum

    dumps, thread = _assay_json.dumps, _assay_threading.local()

    def described(value: object, room: "list[int]", depth: int = 0) -> object:
        """Runs none of the value's own code, which could change it."""
        kind = type(value)
        room[0] -= 1
        if value is None or kind in (bool, int) or (kind is float and value - value == 0):
            return value
        if issubclass(kind, Enum):
            return value.name
        if issubclass(kind, str) and str.__len__(value) < 5000:
            return str.__str__(value)
        if issubclass(kind, date):
            return value.isoformat()
        if room[0] < 0 or depth > 5:
            return {"$class": "..."}
        if kind in (list, tuple, bytes, set, frozenset) and len(value) < 300:
            items = [described(it, room, depth + 1) for it in value]
            return sorted(items, key=repr) if kind in (set, frozenset) else items
        if kind is dict and len(value) < 300:
            return {it if type(it) is str else dumps(described(it, room, depth + 1)): described(value[it], room, depth + 1) for it in value}
        if issubclass(kind, tuple) and "_fields" in kind.__dict__:
            fields = {kind._fields[at]: value[at] for at in range(len(value))}
        elif kind.__module__.split(".")[0] == __name__.split(".")[0] and kind.__dictoffset__:
            fields = dict(object.__getattribute__(value, "__dict__"))
        else:
            fields = {}
        return {"$class": kind.__name__, **{it: described(fields[it], room, depth + 1) for it in fields if it[:1] != "_"}}

    def describe(value: object) -> object:
        try:
            return described(value, [400])
        except Exception:
            return {"$class": "..."}

    def recorded(name: str) -> object:
        def decorate(function: object) -> object:
            if _assay_inspect.isgeneratorfunction(function) or _assay_inspect.isasyncgenfunction(function):
                return function
            signature, counts, seen = _assay_inspect.signature(function), {True: 0, False: 0}, set()

            def begin(args: "tuple[object, ...]", named: "dict[str, object]") -> object:
                """Gives what is to be told the outcome."""
                is_inner = thread.__dict__.get("depth", 0) > 0
                counts[is_inner] += 1
                if counts[is_inner] > (200 if is_inner else 1000):
                    return lambda *_: None
                try:
                    bound = signature.bind(*args, **named)
                except Exception:
                    return lambda *_: None
                bound.apply_defaults()
                values = list(bound.arguments.values())
                held = values[:1] if list(bound.arguments)[:1] in (["self"], ["cls"]) else []
                given = values[len(held) :]
                call = {"name": name, "isInner": is_inner, "self": describe(held), "args": [describe(it) for it in given]}

                def end(key: str, result: object) -> None:
                    line = dumps({**call, "outcome": {key: describe(result), "self": describe(held), "args": [describe(it) for it in given]}})
                    if line not in seen:
                        seen.add(line)
                        _assay_note(line)

                return end

            def message_of(error: BaseException) -> str:
                return f"{type(error).__name__}: {', '.join(it for it in error.args if type(it) is str)}"

            def wrapper(*args: object, **named: object) -> object:
                end = begin(args, named)
                thread.depth = thread.__dict__.get("depth", 0) + 1
                try:
                    result = function(*args, **named)
                except Exception as error:
                    end("raised", message_of(error))
                    raise
                finally:
                    thread.depth -= 1
                end("result", result)
                return result

            async def awaiting(*args: object, **named: object) -> object:
                end = begin(args, named)
                result = await function(*args, **named)
                end("result", result)
                return result

            return _assay_functools.wraps(function)(awaiting if _assay_inspect.iscoroutinefunction(function) else wrapper)

        return decorate

    def constant(name: str, value: object) -> None:
        _assay_note(dumps({"name": name, "isConstant": True, "args": [], "outcome": {"result": describe(value)}}))

    return recorded, constant


_assay_recorded, _assay_constant = _assay_recorder()
