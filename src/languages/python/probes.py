# Put at the top of a copy of the code whose coverage is measured. See common/writing/probes.ts.
import json as _assay_json
import os as _assay_os

_assay_journal: str = "JOURNAL"
_assay_statements: "set[int]" = {*()}
_assay_lefts: "dict[int, object]" = {}
_assay_comparisons: "dict[int, list[list[object]]]" = {}


# Defaults hold on to what the code may define for itself, or a test may mock.
def _assay_note(line: str, open: object = _assay_os.open, write: object = _assay_os.write, close: object = _assay_os.close) -> None:
    file = 2 if _assay_journal == "-" else open(_assay_journal, _assay_os.O_WRONLY | _assay_os.O_APPEND | _assay_os.O_CREAT)
    write(file, f"{line}\n".encode())
    if file != 2:
        close(file)


def _assay_ran(statement: int) -> None:
    if statement not in _assay_statements:
        _assay_statements.add(statement)
        if _assay_journal:
            _assay_note(f"assay-ran {statement}")


def _assay_left(site: int, value: object) -> object:
    _assay_lefts[site] = value
    return value


def _assay_right(site: int, value: object, type: object = type, len: object = len) -> object:
    left = _assay_lefts.get(site)
    seen = _assay_comparisons.setdefault(site, [])
    is_collection = type(value).__name__ in ("list", "tuple", "set", "frozenset", "dict") and len(value) <= 16
    for right in value if is_collection else [value]:
        kinds = {type(left).__name__, type(right).__name__}
        are_numbers = kinds <= {"int", "float"} and -1e15 < left < 1e15 and -1e15 < right < 1e15
        are_texts = kinds == {"str"} and len(left) < 200 and len(right) < 200
        if len(seen) < 16 and (are_numbers or are_texts):
            seen.append([site, left, right])
    return value


def assayreadprobes() -> str:
    comparisons = [it for seen in _assay_comparisons.values() for it in seen]
    readings = _assay_json.dumps({"statements": [*_assay_statements], "comparisons": comparisons})
    _assay_statements.clear()
    _assay_comparisons.clear()
    return readings
