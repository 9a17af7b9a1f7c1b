"""Runs a program that reads standard input, once or for input after input. protocol.ts describes the messages."""

from __future__ import annotations

import atexit
import dis
import gc
import importlib
import os
import sys
import threading
import time
import types
from contextlib import suppress
from typing import Any, BinaryIO, Callable, NoReturn

import rerun
from memory import peak_kb

Message = dict[str, Any]

# Out of the way of a script that lists its folder.
INPUT_FILE = os.path.join(os.environ.get("TMPDIR", "."), ".assay-input")
PRINTED_FILE = ".assay-printed"
CHUNK_BYTES = 2**16


def run_once(setup: Message, run: Callable[[], None]) -> None:
    """Serves where a process cannot be copied."""
    os.chdir(setup.get("folder", "."))
    if setup.get("inputFile") or setup.get("inputIsArgument"):
        sys.stdin = open(save_input(setup, sys.stdin.buffer.read()))
    take_argument(setup)
    run()
    gc.collect()
    relay_file(setup.get("answerFile"))


def serve(program: Message, code: types.CodeType, run: Callable[[], None], send: Callable[[Message], None]) -> None:
    """Runs the program for input after input, which spares it the start of Python."""
    setup = program["whole"]
    has_files = any(setup.get(key) for key in ("inputFile", "answerFile", "inputIsArgument", "args"))
    needs_copy = has_files or program["implicitImports"] or "project" in program or not rerun.leaves_no_trace(code)
    requests = open(os.dup(0), "rb")
    preload(code)
    gc.freeze()
    send({})
    for header in iter(requests.readline, b""):
        data = requests.read(int(header))
        began = time.perf_counter()
        if needs_copy:
            outcome = run_in_copy(setup, run, data)
        else:
            outcome = {"written": rerun.run_here(run, data), "status": 0, "kb": peak_kb()}
        send({**outcome, "ms": (time.perf_counter() - began) * 1000})


def run_in_copy(setup: Message, run: Callable[[], None], data: bytes) -> Message:
    file = save_input(setup, data)
    source, sink = os.pipe()
    child = os.fork()
    if child == 0:
        redirect(os.open(file, os.O_RDONLY), 0)
        redirect(sink, 1)
        os.close(source)
        run_to_exit(setup, run)
    os.close(sink)
    with open(source, "rb", buffering=0) as output:
        written = relay(output)
    _, status, usage = os.wait4(child, 0)
    if setup.get("answerFile"):
        written = relay_file(setup["answerFile"] if os.path.exists(setup["answerFile"]) else PRINTED_FILE)
    return {"written": written, "status": os.waitstatus_to_exitcode(status), "kb": peak_kb(usage)}


def run_to_exit(setup: Message, run: Callable[[], None]) -> NoReturn:
    """Ends as the interpreter would, since programs leave their output to threads, exit handlers and open files."""
    try:
        if setup.get("answerFile"):
            redirect(os.open(PRINTED_FILE, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 1)
        take_argument(setup)
        run()
        while others := [it for it in threading.enumerate() if it is not threading.current_thread() and not it.daemon]:
            others[0].join()
        atexit._run_exitfuncs()
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            with suppress(AttributeError, ValueError):
                stream.flush()
        vars(sys.modules["__main__"]).clear()
        gc.collect()
    finally:
        os._exit(0)


def preload(code: types.CodeType) -> None:
    """Imports the standard modules that the program starts with, so that each copy finds them loaded."""
    standard = getattr(sys, "stdlib_module_names", frozenset()) - {"this", "antigravity"}
    for step in dis.get_instructions(code):
        if step.opname == "IMPORT_NAME" and step.argval in {*standard, "numpy"}:
            with suppress(ImportError):
                importlib.import_module(step.argval)


def save_input(setup: Message, data: bytes) -> str:
    name = setup.get("inputFile") or INPUT_FILE
    with open(name, "wb", buffering=0) as file:
        file.write(data)
    return name


def take_argument(setup: Message) -> None:
    sys.argv.extend(setup.get("args", []))
    if setup.get("inputIsArgument"):
        with open(setup.get("inputFile") or INPUT_FILE, encoding="utf-8") as file:
            sys.argv.extend(line.rstrip("\n") for line in file)


def redirect(descriptor: int, stream: int) -> None:
    os.dup2(descriptor, stream)
    os.close(descriptor)


def relay_file(name: str | None) -> int:
    if not name or not os.path.exists(name):
        return 0
    with open(name, "rb") as file:
        written = relay(file)
    os.remove(name)
    return written


def relay(source: BinaryIO) -> int:
    written = 0
    while chunk := source.read(CHUNK_BYTES):
        written += sys.__stdout__.buffer.write(chunk)
        sys.__stdout__.buffer.flush()
    return written
