"""Loads one solution and serves the judge's requests. protocol.ts describes the messages."""

from __future__ import annotations

import gc
import dis
import itertools
import json
import os
import site
import sys
import threading
import time
import traceback
import types
from collections import ChainMap
from typing import Any, AsyncIterator, BinaryIO, Callable, Iterable

sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))

import deep_cache
import environment
import observing
import whole
from memory import peak_kb
from wire import OMITTED, Decoder, Encoder, Unfit, node_class

FILE = "solution.py"
# The code is compiled under its real name, and errors give it the usual one.
own_file = FILE
CHANNEL = 3
STACK_BYTES = 512 * 2**20
SHOWN_FRAMES = 8
# No code raises these on purpose, so they never count as the error that a case expects.
SLIPS = (NameError, ImportError, RecursionError)
HAS_THREADS = sys.platform != "emscripten"

Message = dict[str, Any]


class Solution:
    """A loaded program, and the instance that its last constructor made."""

    def __init__(self, program: Message, code: types.CodeType) -> None:
        self.entries: list[Message] = program["entries"]
        self.fields: dict[str, list[str]] = environment.node_fields(program)
        self.scope = environment.module_for(program, "solution")
        self.instance: object = None
        self.loop: Any = None
        self.restart_chance = observing.prepare(program["observing"]) if "observing" in program else None
        supplied = {name: self.scope[name] for name in self.fields}
        environment.load(program, code, self.scope)
        self.names: ChainMap[str, Any] = ChainMap(self.scope, nested_classes(self.scope.values(), self.scope["__name__"]))
        self.classes = {name: node_class(self.scope[name], ours) for name, ours in supplied.items()}

    def answer(self, request: Message) -> Message:
        decoder = Decoder(request["nodes"], self.classes, self.names)
        encoder = Encoder(self.fields, decoder.nodes)
        results: list[object] = []
        args: list[object] = []
        given: list[object] = []
        seconds = 0.0
        collaborations: list[object] = []
        if self.restart_chance:
            self.restart_chance()
            # An object that points back at its owner is no fault of the code.
            encoder.too_deep = Unfit
            paths = map(str, itertools.count())
            decoder.stand_in = lambda: observing.StandIn(next(paths), lambda *call: collaborations.append(encoder.encode(call)))
        for index, wire_args in request["calls"]:
            entry = self.entries[index]
            target = self.find(entry)
            args = [decoder.decode(arg) for arg in wire_args]
            given = [shown(it, encoder) for it in args] if "observes" in request else []
            positional, named = arranged(args, entry)
            began = time.perf_counter()
            result = self.settled(target(*positional, **named))
            seconds += time.perf_counter() - began
            if entry["kind"] == "constructor" or entry.get("chains"):
                self.instance, result = self.instance if result is None else result, None
            elif self.restart_chance and result is self.instance:
                result = None
            results.append(encoder.encode(result))
        watched = encoder.encode(args[request["watch"]]) if "watch" in request else None
        effects = {}
        if self.restart_chance:
            left = [shown(it, encoder) for it in args]
            effects = {"given": given, "arguments": left, "collaborations": collaborations, "hasDrawn": self.restart_chance()}
        return {"results": results, "watched": watched, **effects, "nodes": encoder.nodes, "ms": seconds * 1000, "kb": peak_kb()}

    def settled(self, result: Any) -> object:
        """Runs a coroutine to its end. One event loop serves all calls, as an instance may hold on to it."""
        if isinstance(result, types.AsyncGeneratorType):
            result = collected(result)
        if not isinstance(result, types.CoroutineType):
            return result
        import asyncio

        self.loop = self.loop or asyncio.new_event_loop()
        return self.loop.run_until_complete(result)

    def find(self, entry: Message) -> Callable[..., object]:
        if entry.get("adopts"):
            return lambda value: value
        if entry.get("isProperty"):
            return lambda: getattr(self.instance, entry["name"]) if entry["kind"] == "method" else self.scope[entry["name"]]
        if entry["name"] == "assaylistexports":
            return lambda: json.dumps(observing.exports_of(self.scope))
        if entry["kind"] == "method":
            return getattr(self.instance, entry["name"])
        outer = entry.get("owner", entry["name"])
        if outer not in self.names:
            raise NameError(f"name '{outer}' is not defined")
        is_static = entry["kind"] == "function" and "owner" in entry
        return getattr(self.names[outer], entry["name"]) if is_static else self.names[outer]


def nested_classes(holders: Iterable[object], module: str) -> dict[str, type]:
    """The classes that are defined inside the program's own, at any depth, by their names."""
    found: dict[str, type] = {}
    for outer in (it for it in holders if isinstance(it, type) and it.__module__ == module):
        inner = [it for it in vars(outer).values() if isinstance(it, type) and it.__qualname__.startswith(f"{outer.__qualname__}.")]
        found.update({**nested_classes(inner, module), **{it.__name__: it for it in inner}})
    return found


def shown(argument: object, encoder: Encoder) -> object:
    try:
        return encoder.encode(argument)
    except Unfit:
        return None


async def collected(items: AsyncIterator[object]) -> list[object]:
    return [item async for item in items]


def arranged(args: list[Any], entry: Message) -> tuple[list[object], dict[str, object]]:
    """Arguments go by position until one is left to its default, or has to be named."""
    params = entry.get("params", [])
    positional: list[object] = []
    named: dict[str, object] = {}
    by_name_from = entry.get("positional", len(args))
    for index, arg in enumerate(args):
        param = params[index] if index < len(params) else {}
        if arg is OMITTED:
            by_name_from = min(by_name_from, index)
        elif param.get("rest") == "named":
            named.update(arg)
        elif param.get("rest") == "positional":
            positional.extend(arg)
        elif index >= by_name_from and param:
            named[param["name"]] = arg
        else:
            positional.append(arg)
    return positional, named


def main() -> None:
    global own_file
    sys.argv[:] = [FILE]
    if HAS_THREADS:
        threading.stack_size(STACK_BYTES // 8)
    program = json.loads(read_program())
    own_file = program.get("project", {}).get("file", FILE)
    try:
        reverses_sets = program.get("observing", {}).get("reversesSets")
        source = observing.with_sets_reversed(program["code"]) if reverses_sets else program["code"]
        code = compile(source, own_file, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        # LeetCode reports a syntax error as a runtime error.
        send({**describe(error, program), **({"kind": "compile"} if program["mode"] == "check" else {})})
        return
    try:
        if program["mode"] == "stdin":
            run_whole(program, code)
        elif program["mode"] == "calls":
            serve(program, code)
        else:
            send({})
    except BaseException as error:
        send(describe(error, program))


def run_whole(program: Message, code: types.CodeType) -> None:
    scope = environment.module_for(program, "__main__")
    scope["open"] = open_with_streams
    # Contest programs often run on a thread of their own, for its stack.
    threading.excepthook = lambda failure: send(describe(failure.exc_value, program))
    setup = program["whole"]
    if "observing" in program:
        observing.prepare(program["observing"])
        environment.set_up(program)
    os.environ.update(setup["env"])

    def run() -> None:
        try:
            exec(code, scope)
        except BaseException as error:
            if not isinstance(error, SystemExit):
                send(describe(error, program))
            elif error.code:
                send({**describe(error, program), "exit": error.code if isinstance(error.code, int) else 1})

    if setup["forks"]:
        whole.serve(program, code, run, send)
    else:
        send({})
        whole.run_once(setup, run)


def open_with_streams(file: str | int, *args: Any, **options: Any) -> object:
    """The standard streams may be sockets here, which cannot be opened by name."""
    return open({"/dev/stdin": 0, "/dev/stdout": 1}.get(str(file), file), *args, **options)


def serve(program: Message, code: types.CodeType) -> None:
    requests = claim_stdin()
    solution = Solution(program, code)
    send({})
    for line in requests:
        try:
            send(solution.answer(json.loads(line)))
        except Unfit as error:
            send({"error": str(error), "kind": "undrivable"})
        except BaseException as error:
            send({**describe(error, program), **as_raised(error)})


def as_raised(error: BaseException) -> Message:
    """An error counts as raised only if it came through the solution, which a call that does not fit never enters."""
    files = {frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)}
    if not isinstance(error, Exception) or own_file not in files:
        return {}
    raised = {"types": [kind.__name__ for kind in type(error).__mro__[:-1]], "message": str(error)[:2000]}
    trace = error.__traceback__
    while trace.tb_next:
        trace = trace.tb_next
    code = trace.tb_frame.f_code
    operation = dis.opname[code.co_code[trace.tb_lasti]]
    if isinstance(error, SLIPS) and (operation != "RAISE_VARARGS" or code.co_filename != own_file):
        return {}
    # Python's own complaint about the number of values has the type that libraries refuse an argument with.
    is_unpacking = operation.startswith("UNPACK")
    return {"raised": {**raised, "isAccident": True} if is_unpacking else raised}


def read_program() -> bytes:
    """Reads without a buffer, since what follows may be the program's own input."""
    header = b""
    while not header.endswith(b"\n"):
        header += os.read(0, 1) or sys.exit()
    body = bytearray()
    while len(body) < int(header):
        body += os.read(0, int(header) - len(body)) or sys.exit()
    return bytes(body)


def claim_stdin() -> BinaryIO:
    """Leaves the solution an empty input, so that it cannot swallow a request."""
    requests = open(os.dup(0) if HAS_THREADS else 0, "rb", closefd=False)
    sys.stdin = open(os.devnull)
    if HAS_THREADS:
        os.dup2(sys.stdin.fileno(), 0)
    return requests


def send(reply: Message, dumps: Callable[..., str] = json.dumps) -> None:
    for stream in (sys.__stdout__, sys.__stderr__):
        if stream and not stream.closed:
            stream.flush()
    data = memoryview(dumps(reply, separators=(",", ":")).encode() + b"\n")
    while data:
        data = data[os.write(CHANNEL, data) :]


def describe(error: BaseException, program: Message) -> Message:
    if isinstance(error, MemoryError):
        return {"error": "MemoryError", "kind": "memory"}
    places = [
        (line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == own_file
    ]
    summary = f"{type(error).__name__}: {error}".rstrip(": ")
    if isinstance(error, SyntaxError) and error.filename in (own_file, "<unknown>"):
        summary, places = f"{type(error).__name__}: {error.msg}", [(error.lineno or 1, "<module>")]
    lines = program["code"].split("\n")
    trace = [
        f"  at {name} ({FILE}:{line}): {''.join(lines[line - 1 : line]).strip()}"
        for line, name in list(dict.fromkeys(reversed(places)))[:SHOWN_FRAMES]
        if line
    ]
    reply = {"error": "\n".join([summary[:2000], *trace])}
    return {**reply, "kind": "undrivable"} if environment.is_lacking(error, program) else reply


sys.path.extend(sys.argv[1:])
site.setquit()
sys.setrecursionlimit(250_000)
deep_cache.install()
if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)
gc.freeze()
if HAS_THREADS:
    threading.stack_size(STACK_BYTES // 2 - 1 if sys.platform == "win32" else STACK_BYTES)
    thread = threading.Thread(target=main)
    thread.start()
    thread.join()
else:
    main()
