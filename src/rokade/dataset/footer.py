"""The footer of a Parquet file, as far as it takes to join row groups that were encoded apart.

pyarrow encodes a file's row groups one after another, and cannot move one. The footer is written
in Thrift's compact protocol, and the numbers of its fields are those of `parquet.thrift`.
"""

import io
from typing import Any

MAGIC = b"PAR1"
_TRUE, _FALSE, _BYTE, _I16, _I32, _I64, _DOUBLE, _BINARY, _LIST, _SET, _MAP, _STRUCT = range(1, 13)
_ROW_COUNT, _ROW_GROUPS = 3, 4  # of the file
_COLUMNS, _GROUP_OFFSET, _ORDINAL = 1, 5, 7  # of a row group
_CHUNK_OFFSET, _DETAILS, _OFFSET_INDEX, _COLUMN_INDEX = 2, 3, 4, 6  # of a column
_PAGE_OFFSETS = (9, 11)  # among its details

# A struct maps the number of a field to its kind and value. A list is its items' kind and those.
# Numbers stay as they are stored, which doubles those that are not negative.
Struct = dict[int, tuple[int, Any]]


def _read_number(data: io.BytesIO) -> int:
    number = shift = 0
    while (byte := data.read(1)[0]) > 127:
        number, shift = number | (byte & 127) << shift, shift + 7
    return number | byte << shift


def _read(data: io.BytesIO, kind: int) -> Any:
    if kind in (_I16, _I32, _I64):
        return _read_number(data)
    if kind == _BINARY:
        return data.read(_read_number(data))
    if kind == _LIST:
        count, item = divmod(data.read(1)[0], 16)
        return item, [
            _read(data, item) for _ in range(_read_number(data) if count == 15 else count)
        ]
    if kind != _STRUCT:
        return data.read({_BYTE: 1, _DOUBLE: 8}[kind])
    fields: Struct = {}
    number = 0
    while head := data.read(1)[0]:
        step, kind = divmod(head, 16)
        number = number + step if step else _read_number(data) // 2
        fields[number] = kind, None if kind in (_TRUE, _FALSE) else _read(data, kind)
    return fields


def _number(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _number(number >> 7)


def _written(kind: int, value: Any) -> bytes:
    if kind in (_I16, _I32, _I64):
        return _number(value)
    if kind == _BINARY:
        return _number(len(value)) + bytes(value)
    if kind == _LIST:
        item, items = value
        head = bytes([16 * min(len(items), 15) + item]) + _number(len(items)) * (len(items) > 14)
        return head + b"".join(_written(item, entry) for entry in items)
    if not isinstance(value, dict):  # a flag, or what is written already
        return value or b""
    parts, last = [], 0
    for number, (kind, field) in value.items():
        step, last = number - last, number
        head = bytes([16 * step + kind]) if 0 < step < 16 else bytes([kind]) + _number(2 * number)
        parts += [head, _written(kind, field)]
    return b"".join(parts) + b"\0"


def _parts_of(file: memoryview) -> tuple[memoryview, Struct]:
    start = len(file) - 8 - int.from_bytes(file[-8:-4], "little")
    return file[len(MAGIC) : start], _read(io.BytesIO(file[start:]), _STRUCT)


def _move(struct: Struct, field: int, distance: int) -> None:
    """An offset of 0 stands for none."""
    if struct.get(field, (_I64, 0))[1]:
        struct[field] = _I64, struct[field][1] + 2 * distance


class Footer:
    """Of a file that is `MAGIC`, then all that `add` gives, and then `bytes(footer)`."""

    def __init__(self, empty_file: memoryview) -> None:
        self._fields = _parts_of(empty_file)[1]
        self._groups: list[bytes] = []
        self._rows = self._size = 0

    def add(self, file: memoryview) -> memoryview:
        """Takes a whole file with the same schema, and gives its pages."""
        pages, fields = _parts_of(file)
        for group in fields[_ROW_GROUPS][1][1]:
            group.pop(_ORDINAL, None)  # only encrypted files need it
            _move(group, _GROUP_OFFSET, self._size)
            for column in group[_COLUMNS][1][1]:
                if _OFFSET_INDEX in column or _COLUMN_INDEX in column:
                    raise ValueError("a row group with a page index cannot be moved")
                _move(column, _CHUNK_OFFSET, self._size)
                for field in _PAGE_OFFSETS:
                    _move(column[_DETAILS][1], field, self._size)
            self._groups.append(_written(_STRUCT, group))
        self._rows += fields[_ROW_COUNT][1]
        self._size += len(pages)
        return pages

    def __bytes__(self) -> bytes:
        totals = {_ROW_COUNT: (_I64, self._rows), _ROW_GROUPS: (_LIST, (_STRUCT, self._groups))}
        footer = _written(_STRUCT, self._fields | totals)
        return footer + len(footer).to_bytes(4, "little") + MAGIC
