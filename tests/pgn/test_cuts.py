"""Where a PGN file can be cut without reading it."""

from hypothesis import given, strategies as st

from rokade.pgn.cuts import certain_boundary, last_certain_boundary

PARTS = ['[White "a"]', "\n", "\r\n", " ", "1. e4", "1-0", "1/2-1/2", "*", '*\n\n[Event "b"]']


@given(st.lists(st.sampled_from(PARTS), max_size=30), st.integers(0, 300))
def test_the_last_boundary_is_the_last_of_those_found_forwards(parts, most):
    text = bytearray("".join(parts).encode())
    last, start = None, max(0, len(text) - most)
    while found := certain_boundary(text, last or start, len(text)):
        last = found
    assert last_certain_boundary(text, len(text), most) == last
