"""Makes Pyodide behave as a native Python does. All but `run` happens once, before the snapshot."""

import atexit
import importlib
import json
import os
import queue
import random
import runpy
import sys
import threading
import traceback
from collections.abc import Callable
from typing import NoReturn

# The standard library ships as source, and compiling it is most of the cost of an import.
PRELOADED = """
    array ast bisect builtins collections contextlib copy dataclasses datetime decimal enum fractions functools
    heapq inspect io itertools linecache math operator pkgutil re signal statistics string time types typing
"""


def run(argv: str, leave: Callable[[int], NoReturn]) -> NoReturn:
    channel = os.open("/dev/channel", os.O_WRONLY)
    if channel != 3:
        os.dup2(channel, 3)
        os.close(channel)
    os._exit = leave
    sys.stdout.reconfigure(line_buffering=False)
    random.seed()
    sys.argv = json.loads(argv)
    sys.path[0] = os.path.dirname(sys.argv[0])
    importlib.invalidate_caches()

    status = status_of(sys.argv[0])
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        if not getattr(stream, "closed", False):
            stream.flush()
    leave(status)


def status_of(script: str) -> int:
    try:
        runpy.run_path(script, run_name="__main__")
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) & 255
        print(request.code, file=sys.stderr)
        return 1
    except BaseException:
        traceback.print_exc()
        return 1
    return 0


class NeedsThreads(BaseException):
    """The code waits for a thread that cannot run beside it. A harness gives no verdict for that."""

    is_lacking = True


def wait_alone(condition: threading.Condition, timeout: float | None = None, wait: Callable[..., bool] = threading.Condition.wait) -> bool:
    if timeout is None:
        raise NeedsThreads("The embedded Python cannot run threads side by side. Install Python to check this code.")
    return wait(condition, timeout)


def run_in_place(thread: threading.Thread) -> None:
    """There are no threads, and programs start one mostly to get a deep stack, which they have here."""
    threading.Condition.wait = wait_alone
    try:
        thread.run()
    except SystemExit:
        pass
    except NeedsThreads:
        raise
    except BaseException:
        threading.excepthook(threading.ExceptHookArgs([*sys.exc_info(), thread]))


def refuse_shell(command: str) -> NoReturn:
    raise PermissionError(f"The sandbox has no shell to run {command!r}.")


for name in PRELOADED.split():
    importlib.import_module(name)

threading.Thread.start = run_in_place
threading.Thread.join = lambda thread, timeout=None: None
# Like every other queue, this one waits on a Condition.
queue.SimpleQueue = queue._PySimpleQueue
threading.stack_size = lambda size=0: 0
os.system = refuse_shell
# Solutions use it as infinity, which 2**31 - 1 is too small for.
sys.maxsize = 2**63 - 1
