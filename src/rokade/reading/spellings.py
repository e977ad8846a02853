"""Fills the table of `spellings.pxd`."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.rokade.buffer import Flag, Size, Text, Void
from cython.cimports.rokade.notation.written import pack
from cython.cimports.rokade.reading.spellings import SlotPtr, Spellings, SpellingsPtr, slot_for

from rokade.notation.spelling import read_spelling


def learn(spellings: SpellingsPtr, word: uint64_t, text: Text, size: Size) -> Flag:
    """Adds `word` if it is a move. The caller keeps the table from filling up."""
    slot: SlotPtr = slot_for(spellings, word)
    with cython.gil:
        spelling = read_spelling(text[:size].decode("utf-8", "replace"))
        if spelling is None:
            return False
        pack(cython.address(slot.written), spelling)
    slot.word = word
    spellings.count += 1
    return True


def forget(spellings: SpellingsPtr) -> Void:
    memset(spellings, 0, cython.sizeof(Spellings))
