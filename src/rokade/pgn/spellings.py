"""Fills the table of `spellings.pxd`."""

import cython
from cython import address, declare, sizeof
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.rokade.buffer import Count, Flag, Size, Text, Void
from cython.cimports.rokade.notation import written as written_moves
from cython.cimports.rokade.pgn.spellings import (
    MAX_SHARED,
    Slot,
    SlotPtr,
    Spellings,
    SpellingsPtr,
    slot_for,
)

from rokade.notation.spelling import read_spelling

# The first words learned by any thread, guarded by the GIL. Without them each thread would stop to
# ask for the GIL at every word that is new to it.
SHARED = declare(Slot[MAX_SHARED])
shared_count = declare(Count, 0)


def learn(spellings: SpellingsPtr, word: uint64_t, text: Text, size: Size) -> Flag:
    """Adds `word` if it is a move. The caller keeps the table from filling up."""
    slot: SlotPtr = slot_for(spellings, word)
    with cython.gil:
        is_move: Flag = fill(slot, word, text, size)
    spellings.count += is_move
    return is_move


@cython.cfunc
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def fill(slot: SlotPtr, word: uint64_t, text: Text, size: Size) -> Flag:
    global shared_count
    spelling = read_spelling(text[:size].decode("utf-8", "replace"))
    if spelling is None:
        return False
    written_moves.pack(address(slot.written), spelling)
    slot.word = word
    if shared_count < MAX_SHARED:
        SHARED[shared_count] = slot[0]
        shared_count += 1
    return True


def catch_up(spellings: SpellingsPtr) -> Void:
    """Takes over what other threads have learned."""
    while spellings.shared < shared_count:
        slot: SlotPtr = slot_for(spellings, SHARED[spellings.shared].word)
        spellings.count += not slot.word
        slot[0] = SHARED[spellings.shared]
        spellings.shared += 1


def forget(spellings: SpellingsPtr) -> Void:
    memset(spellings, 0, sizeof(Spellings))
