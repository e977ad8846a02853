"""Turns whole columns of a table into text."""

import ast
import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

Texts = Any  # an Arrow array of strings


def joined(*parts: Texts | str) -> Texts:
    """Null wherever a part is."""
    return pc.binary_join_element_wise(*parts, "")


def concatenated(*parts: Texts | str) -> Texts:
    """Null parts are left out."""
    return pc.binary_join_element_wise(*parts, "", null_handling="replace")


def null_if_empty(texts: Texts) -> Texts:
    is_empty = pc.equal(texts, "")
    return pc.if_else(is_empty, None, texts) if is_empty.true_count else texts


def escaped(values: Texts) -> Texts:
    """Makes the texts fit between the quotes of a tag."""
    text = values.buffers()[2]
    if not text or not re.search(rb'["\\\r\n]', text):
        return values
    return pc.replace_substring_regex(
        pc.replace_substring_regex(values, r'["\\]', r"\\\0"), r"[\r\n]", " "
    )


def cell_texts(column: pa.Array) -> Texts:
    """As tags have it. A whole number has no point, even if pandas has made a float of it."""
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if pa.types.is_floating(column.type):
        column = pc.if_else(pc.is_finite(column), column, None)
        whole = pc.and_(pc.equal(column, pc.floor(column)), pc.less(pc.abs(column), 2.0**62))
        digits = pc.if_else(whole, column, None).cast(pa.int64(), safe=False).cast(pa.string())
        return pc.coalesce(digits, column.cast(pa.string()))
    if pa.types.is_date(column.type):
        return pc.replace_substring(column.cast(pa.date32()).cast(pa.string()), "-", ".")
    if pa.types.is_time(column.type):
        return column.cast(pa.time32("s"), safe=False).cast(pa.string())
    if pa.types.is_timestamp(column.type):
        return pc.replace_substring(
            column.cast(pa.timestamp("s"), safe=False).cast(pa.string()), "-", "."
        )
    if "binary" in str(column.type):
        texts = [cell and cell.decode(errors="replace") for cell in column.to_pylist()]
        return pa.array(texts, pa.string())
    return column.cast(pa.string())


def converted(texts: Texts, convert: Callable[[str], str | None]) -> Texts:
    """Calls `convert` once for each distinct text."""
    coded = texts.dictionary_encode()
    values = [convert(text) for text in coded.dictionary.to_pylist()]
    return pa.array(values, pa.string()).take(coded.indices)


def combined(columns: Sequence[Texts], combine: Callable[..., str | None]) -> Texts:
    """As `converted`, for a text from each of the columns."""
    parts = [joined(pc.binary_length(texts).cast(pa.string()), ":", texts) for texts in columns]
    keys = concatenated(*(joined(part.fill_null(""), ",") for part in parts))
    coded = keys.dictionary_encode()
    firsts = pc.index_in(coded.dictionary, keys)
    values = list(map(combine, *(texts.take(firsts).to_pylist() for texts in columns)))
    return pa.array(values, pa.string()).take(coded.indices)


def literal_in(text: str) -> Any:
    """Reads JSON or Python's `repr`. None if it is neither."""
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            return parse(text)
    return None


def _items_in(text: str) -> Any:
    """A list that has been through CSV is such a literal, or NumPy's `repr` without commas."""
    found = literal_in(text) if "," in text else None
    if found is None and text.startswith(("[(", "[{")):
        found = literal_in(re.sub(r"(?<=[)}])\s+(?=[({])", ",", text))
    return re.findall(r"[^\s\[\],'\"]+", text) if found is None else found


def lists_in(column: pa.Array) -> list[Any]:
    """Returns a list for each row, whether the table has kept it as a list or as text."""
    rows = column.to_pylist()
    found = (_items_in(row) if isinstance(row, str) else row for row in rows)
    return [list(row) if isinstance(row, list | tuple) else [] for row in found]


def whole_number(value: Any) -> int | None:
    with suppress(ValueError, TypeError, OverflowError):
        return int(number) if abs(number := float(value)) < 2**31 else None
    return None


def has_cells(column: pa.Array) -> bool:
    """Lists and pictures make no tags."""
    kind = column.type.value_type if pa.types.is_dictionary(column.type) else column.type
    return not pa.types.is_nested(kind) and "binary" not in str(kind)


def is_text(column: pa.Array) -> bool:
    return "string" in str(column.type) or "binary" in str(column.type)


def is_list(column: pa.Array) -> bool:
    return hasattr(column.type, "value_type") and pa.types.is_nested(column.type)


def regrouped(lists: pa.Array, items: Texts, separator: str) -> Texts:
    """Joins `items`, which stand for the flattened `lists`, into one text for each list."""
    ends = pc.cumulative_sum(pc.list_value_length(lists).fill_null(0)).cast(pa.int32())
    offsets = pa.concat_arrays([pa.array([0], pa.int32()), ends])
    return pc.binary_join(pa.ListArray.from_arrays(offsets, items.fill_null("")), separator)
