"""A page index holds places in the file, which are wrong once its row group has moved."""

from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import rokade
from helpers import CLUB
from rokade.dataset.footer import Footer


def test_a_joined_file_does_not_depend_on_pyarrows_default(monkeypatch):
    monkeypatch.setattr("rokade.dataset.parquet.ROW_GROUP_BYTES", 1)
    monkeypatch.setattr("rokade.pipeline.run._MOST_IN_BUNDLE", 1)
    rokade.export([CLUB] * 3, "a.parquet")
    monkeypatch.setattr(pq, "ParquetWriter", partial(pq.ParquetWriter, write_page_index=True))
    rokade.export([CLUB] * 3, "b.parquet")
    assert pq.read_metadata("b.parquet").num_row_groups == 3
    assert Path("a.parquet").read_bytes() == Path("b.parquet").read_bytes()


def test_a_row_group_with_a_page_index_is_refused():
    out = pa.BufferOutputStream()
    pq.write_table(pa.table({"game": [1]}), out, write_page_index=True)
    file = memoryview(out.getvalue())
    with pytest.raises(ValueError, match="page index"):
        Footer(file).add(file)
