import pytest
from hypothesis import given, settings, strategies as st

from any_format import CHECKS, in_word

PIECES = [
    *[b"1. e4", b"e5", b"2.Pf3", b"1-0", b"{", b"}", b"(", b'[White "a"]', b"Beter is", b"%"],
    *[b" ", b"\n", b"\r", b"\n\n", b",", b";", b'"', b"\\", b"<i>", b"**", b"&", b"\xe9", b"\0"],
]


@pytest.mark.parametrize("check", [*CHECKS, in_word])
@given(pieces=st.lists(st.sampled_from(PIECES), max_size=20))
@settings(max_examples=40)
def test_any_bytes_in_any_format(check, pieces):
    check(b"".join(pieces))
