"""Fills the table of `table.pxd`."""

import cython
from cython import address, declare, sizeof
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Count, Flag, Size, Text, Void
from cython.cimports.rokade.notation import packed_move as packed_moves
from cython.cimports.rokade.pgn.word_table import (
    ENTRY_BITS,
    ENTRY_COUNT,
    MAX_SHARED,
    Entry,
    EntryPtr,
    SignKind,
    Slot,
    SlotPtr,
    WordTable,
    WordTablePtr,
    slot_for,
)

from rokade.game.model.batch import STATED_RESULTS
from rokade.notation.cache import cached_moves
from rokade.notation.written_move import Form, parse_move

KINDS = {
    "": SignKind.NO_SIGN,
    "move": SignKind.MOVE_SIGN,
    "glyph": SignKind.GLYPH_SIGN,
    "en-passant": SignKind.EN_PASSANT_SIGN,
    "result": SignKind.RESULT_SIGN,
}

# The first words learned by any thread, guarded by the GIL. Without them each thread would stop to
# ask for the GIL at every word that is new to it.
SHARED = declare(Slot[MAX_SHARED])
shared_count = declare(Count, 0)
SPREAD = declare(uint64_t, 0x9E3779B97F4A7C15)


def learn(table: WordTablePtr, word: uint64_t, text: Text, size: Size) -> Flag:
    """Adds `word` if it is a move. The caller keeps the table from filling up."""
    if text[size - 1] == ord("*"):
        return False  # a capture or a result, which only the text reader can tell
    if text[size - 1] == ord(")") and (size < 5 or text[size - 4] not in b"18"):
        return False  # the (D) of e4(D) is a note, and no promotion
    slot: SlotPtr = slot_for(table, word)
    with cython.gil:
        is_move: Flag = fill(slot, word, text, size)
    table.count += is_move
    return is_move


@cython.cfunc
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def fill(slot: SlotPtr, word: uint64_t, text: Text, size: Size) -> Flag:
    global shared_count
    known = cached_moves()
    packed: uint64_t = known.get(word, 0)
    if packed:
        memcpy(address(slot.written), address(packed), 8)
    else:
        written = parse_move(text[:size].decode("utf-8", "replace"))
        if written is None or written.form is Form.DESCRIPTIVE:  # that needs the whole game
            return False
        packed_moves.pack(address(slot.written), written)
        memcpy(address(packed), address(slot.written), 8)
        known[word] = packed
    slot.word = word
    if shared_count < MAX_SHARED:
        SHARED[shared_count] = slot[0]
        shared_count += 1
    return True


@cython.cfunc
@cython.inline
@cython.nogil
def first_bytes(text: Text, size: Size) -> uint64_t:
    unwanted: Size = 64 - 8 * min(size, 8)
    return bytescan.load_eight(text) << unwanted >> unwanted if size > 0 else 0


def entry_for(table: WordTablePtr, text: Text, size: Size) -> EntryPtr:
    """The entry that holds the word, or else the free one where it belongs."""
    first: uint64_t = first_bytes(text, size)
    second: uint64_t = first_bytes(text + 8, size - 8)
    index: Size = (first ^ second * SPREAD) * SPREAD >> 64 - ENTRY_BITS
    entry: EntryPtr = table.entries + index
    while entry.word[0] and (entry.word[0] != first or entry.word[1] != second):
        index = (index + 1) % ENTRY_COUNT
        entry = table.entries + index
    return entry


def look_up(table: WordTablePtr, text: Text, size: Size) -> EntryPtr:
    """For a word of up to `LONGEST_ENTRY` bytes. The entry holds until the next call."""
    if table.entry_count > ENTRY_COUNT * 3 // 4:
        memset(table.entries, 0, ENTRY_COUNT * sizeof(Entry))
        table.entry_count = 0
    entry: EntryPtr = entry_for(table, text, size)
    if not entry.word[0]:
        classify(entry, text, size)
        entry.word[0], entry.word[1] = first_bytes(text, size), first_bytes(text + 8, size - 8)
        table.entry_count += 1
    return entry


@cython.cfunc
@cython.with_gil
@cython.exceptval(-1)  # type: ignore[no-untyped-call]
def classify(entry: EntryPtr, text: Text, size: Size) -> Flag:
    from rokade.text.lone_words import meaning_of
    from rokade.text.results import CONTEXT_RESULTS, is_forfeit, result_in

    word = text[:size].decode("utf-8", "replace")
    if "\ufffd" in word:
        return False
    sign = meaning_of(word)
    entry.kind, entry.size = KINDS[sign.kind], sign.size
    entry.number = sign.nag or STATED_RESULTS[sign.result]
    if sign.written:
        packed_moves.pack(address(entry.written), sign.written)
    if sign.kind != "move" or word in CONTEXT_RESULTS:
        entry.tag_result = STATED_RESULTS[result_in(word)]
        entry.is_forfeit = entry.tag_result != 0 and is_forfeit(word)
        entry.needs_tag = word.strip() in CONTEXT_RESULTS
    return True


def catch_up(table: WordTablePtr) -> Void:
    """Takes over what other threads have learned."""
    while table.shared < shared_count:
        slot: SlotPtr = slot_for(table, SHARED[table.shared].word)
        table.count += not slot.word
        slot[0] = SHARED[table.shared]
        table.shared += 1


def forget(table: WordTablePtr) -> Void:
    memset(table, 0, sizeof(WordTable))
