"""Fits a decoded document to its types, reporting every value that does not fit.

msgspec stops at the first fault and takes one spelling only, so this walks its description of the
types instead. A value that cannot be read gives way to its default or to a stand-in, which keeps
every entry at its index and lets the later checks run.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import TypeVar, cast

import msgspec
from msgspec import Struct, inspect

from server.scenarios import scalars
from server.scenarios.draft import UNREAD, DraftEido
from server.scenarios.problems import Findings, Path, closest, quoted
from server.scenarios.scalars import Unfit
from server.scenarios.words import field_named

Shape = TypeVar("Shape", bound=Struct)

_SEPARATORS = re.compile(r"[\s,;|]+")
_ENTRY_LABELS = {"neighbours": "neighbour", "feats": "feat", "sea": "result", "reef": "result"}
_type_info = cache(inspect.type_info)


def read_shape(document: object, shape: type[Shape], findings: Findings) -> Shape:
    kind = cast(inspect.StructType, _type_info(shape))
    return cast(Shape, _read_struct(document, kind, (), findings))


def split_list(text: str) -> list[str]:
    """The entries of a list that was typed as one piece of text."""
    inner = text.strip().removeprefix("[").removesuffix("]")
    return [part for part in _SEPARATORS.split(inner) if part]


def _read(value: object, kind: inspect.Type, path: Path, label: str, findings: Findings) -> object:
    if isinstance(value, Unfit):  # A map's reader could not make it out.
        raise value
    match kind:
        case inspect.IntType():
            return scalars.read_whole(value, kind, label)
        case inspect.FloatType():
            return scalars.read_decimal(value, kind, label)
        case inspect.StrType():
            return scalars.read_text(value, kind, label)
        case inspect.LiteralType():
            return scalars.read_choice(value, kind, label)
        case inspect.BoolType():
            return scalars.read_switch(value, label)
        case inspect.UnionType():  # Always "this, or none".
            return None if value is None else _read(value, kind.types[0], path, label, findings)
        case inspect.StructType():
            return _read_struct(value, kind, path, findings)
        case inspect.VarTupleType():
            return _read_list(value, kind, path, label, findings)
        case inspect.TupleType():
            if not isinstance(value, list | tuple) or len(value) != len(kind.item_types):
                raise Unfit(f"{label} has {quoted(value)} for a corner", "write each as [x, y]")
            parts = zip(value, kind.item_types, strict=True)
            return tuple(_read(part, its, path, label, findings) for part, its in parts)
        case _:
            raise TypeError(f"A scenario has no field of the type {kind}")


def _read_list(
    value: object, kind: inspect.VarTupleType, path: Path, label: str, findings: Findings
) -> tuple[object, ...]:
    entries = _entries(value, kind, label)
    if kind.min_length == kind.max_length and len(entries) != kind.min_length:
        raise Unfit(f"{label} has {len(entries)} entries", f"give exactly {kind.min_length}")
    if kind.min_length and not entries:
        raise Unfit(f"{label} is empty", "add at least one")
    if kind.max_length is not None and len(entries) > kind.max_length:
        raise Unfit(f"{label} has {len(entries):,} entries", f"the most is {kind.max_length:,}")
    entry_label = _ENTRY_LABELS.get(label, label)
    fitting = []
    for index, entry in enumerate(entries):
        try:
            fitting.append(_read(entry, kind.item_type, (*path, index), entry_label, findings))
        except Unfit as unfit:
            findings.problem(path, unfit.message, unfit.suggestion)
    return tuple(fitting)


def _entries(value: object, kind: inspect.VarTupleType, label: str) -> list[object]:
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(kind.item_type, inspect.IntType | inspect.LiteralType):
        if isinstance(value, str):
            return list(split_list(value))
        if isinstance(value, int | float):
            return [value]
    advice = f"in TOML, head each entry with [[{label}]]" if isinstance(value, dict) else ""
    raise Unfit(f"{label} must be a list, not {quoted(value)}", advice)


def _read_struct(value: object, kind: inspect.StructType, path: Path, findings: Findings) -> Struct:
    if kind.cls is DraftEido and (eido := _tidy_eido(value)):
        return eido
    if not isinstance(value, dict):
        findings.problem(path, f"expected a table of fields, not {quoted(value)}")
        value = {}
    given = _given_fields(value, kind, path, findings)
    fields: dict[str, object] = {}
    for field in kind.fields:
        at = (*path, field.name)
        if given.get(field.name) is not None:
            try:
                fields[field.name] = _read(given[field.name], field.type, at, field.name, findings)
            except Unfit as unfit:
                findings.problem(at, unfit.message, unfit.suggestion)
        elif field.required:
            findings.consequence(at, f"{field.name!r} is missing", "add it")
            findings.mark_faulty(at)
        if field.required and field.name not in fields:
            fields[field.name] = _stand_in(field.type)
    return kind.cls(**fields)


def _tidy_eido(value: object) -> DraftEido | None:
    """The quick way for the bulk of a large board: an Eido with nothing to mend or to report."""
    try:
        eido = msgspec.convert(value, DraftEido)
    except (msgspec.ValidationError, UnicodeError, OverflowError):
        return None
    for text in (eido.name, eido.region):
        if not (text.isascii() and text.isprintable() and text == text.strip()):
            return None
    return eido


def _given_fields(
    value: Mapping[object, object], kind: inspect.StructType, path: Path, findings: Findings
) -> dict[str, object]:
    names = [field.name for field in kind.fields]
    given: dict[str, object] = {}
    for key, entry in value.items():
        written = key if isinstance(key, str) else quoted(key)
        name = written if written in names else field_named(written)
        if name in given:
            findings.problem((*path, name), f"{name!r} is given twice", "keep one of them")
        elif name in names:
            given[name] = entry
        else:
            guess = closest(name, names)
            advice = f"did you mean {guess!r}?" if guess else "use " + ", ".join(names)
            findings.problem((*path, name[:100]), f"unknown field {quoted(key)}", advice)
            if guess is not None and guess not in value:
                findings.mark_faulty((*path, guess))
    return given


def _stand_in(kind: inspect.Type) -> object:
    match kind:
        case inspect.IntType():
            return UNREAD
        case inspect.FloatType():
            return 1.0
        case inspect.LiteralType():
            return "land" if "land" in kind.values else kind.values[0]
        case inspect.StrType():
            return ""
        case _:
            return ()
