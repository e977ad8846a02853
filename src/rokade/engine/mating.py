"""Whether a side can still mate by any series of legal moves (FIDE Laws 5.1.2, 5.2.2 and 6.9).

One search gives both answers. It visits each position once, the most promising first, and leaves
out those in which material or locked pawns rule out a mate. If it runs out of positions, there is
none. It counts positions and not seconds, so it is repeatable.
"""

import cython
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.libc.string import memset
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Buffer, BufferPtr, Count, Flag, Size, Void
from cython.cimports.rokade.engine import (
    attacks,
    bitboards,
    boards,
    material,
    mating_plans as plans,
    move_bits,
    moves as engine_moves,
    position as positions,
    reach as reaches,
)
from cython.cimports.rokade.engine.attacks import TABLES
from cython.cimports.rokade.engine.bitboards import NO_SQUARE, Bitboard, Square
from cython.cimports.rokade.engine.boards import Position, PositionPtr
from cython.cimports.rokade.engine.hashing import Key
from cython.cimports.rokade.engine.mating import (
    PRIORITIES,
    Answer,
    Effort,
    KeyPtr,
    Node,
    NodePtr,
    Search,
    SearchPtr,
)
from cython.cimports.rokade.engine.move_bits import MAX_MOVES, NO_MOVE, Move, MovePtr
from cython.cimports.rokade.engine.piece_types import (
    BLACK,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    Color,
)

ANSWERS = {Answer.UNKNOWN: "unknown", Answer.YES: "yes", Answer.NO: "no"}
EFFORTS = {"quick": Effort.QUICK, "moderate": Effort.MODERATE, "full": Effort.FULL}

# The positions that each attempt may see, in thousands. Most steer for a mate of their own choice.
BUDGETS = declare(Size[24])
BUDGETS[:] = [6] * 2 + [20] * 6 + [100] + [50] * 7 + [600] + [200] * 6 + [3000]
QUICK_BUDGET = declare(Size, 600)
QUICK_WIDTH = declare(Count, 6)  # with more moves than this, a tree is hardly ever within that
MODERATE_ATTEMPTS = declare(Count, 6)


@cython.cfunc
@cython.inline
@cython.nogil
def is_cramped(position: PositionPtr, color: Color) -> Flag:
    """It has hardly a move."""
    ours: Bitboard = position.colors[color]
    blockers: Bitboard = boards.occupied(position)
    room: Bitboard = reaches.forward(ours & position.pieces[PAWN], color) & ~blockers
    pieces: Bitboard = ours & ~(position.pieces[PAWN] | position.pieces[KING])
    while pieces and not room & room - 1:
        square: Square = bitboards.lowest_bit(pieces)
        pieces &= pieces - 1
        room |= (
            TABLES.origins[position.board[square]][square]
            & ~ours
            & (
                ~cast(Bitboard, 0)
                if position.board[square] == KNIGHT
                else TABLES.origins[KING][square]
            )
        )
    if room & room - 1:
        return False
    king: Square = boards.king_of(position, color)
    targets: Bitboard = TABLES.origins[KING][king] & ~ours
    count: Count = room != 0
    while targets and count <= 2:
        count += not attacks.attackers(position, bitboards.lowest_bit(targets), color ^ 1, blockers)
        targets &= targets - 1
    return count <= 2


@cython.cfunc
@cython.inline
@cython.nogil
def may_be_locked(position: PositionPtr) -> Flag:
    white: Bitboard = position.pieces[PAWN] & position.colors[WHITE]
    black: Bitboard = position.pieces[PAWN] & position.colors[BLACK]
    rams: Bitboard = white << 8 & black
    if not rams & rams - 1:
        return False
    takers: Bitboard = reaches.sideways(white << 8) & black
    mobile: Bitboard = position.pieces[KNIGHT] | position.pieces[ROOK] | position.pieces[QUEEN]
    if position.pieces[ROOK] | position.pieces[QUEEN]:
        files: Bitboard = white | black
        files |= files >> 32
        files |= files >> 16
        takers |= ~(files | files >> 8) & 0xFF  # an open file lets them through
    return not takers and bitboards.count_squares(rams) >= (4 if mobile else 2)


@cython.cfunc
@cython.nogil
def is_open(position: PositionPtr) -> Flag:
    """As nearly every game ends: no quick proof is in sight, and none is looked for."""
    return not (
        position.checkers
        or may_be_locked(position)
        or is_cramped(position, WHITE)
        or is_cramped(position, BLACK)
    )


@cython.cfunc
@cython.inline
@cython.nogil
def slot_of(search: SearchPtr, key: Key) -> KeyPtr:
    keys: KeyPtr = cast(KeyPtr, search.keys.data)
    index: Size = key & search.capacity - 1
    while keys[index] and keys[index] != key:
        index = index + 1 & search.capacity - 1
    return keys + index


@cython.cfunc
@cython.nogil
def make_room(search: SearchPtr, count: Size) -> Void:
    if 2 * count < search.capacity:
        return
    old: Buffer = search.keys
    old_capacity: Size = search.capacity
    search.capacity = max(4 * old_capacity, 2048)
    search.keys = Buffer(NULL, 0, 0)
    size: Size = search.capacity * sizeof(Key)
    memset(buffer.reserve(address(search.keys), size), 0, size)
    index: Size
    for index in range(old_capacity):
        key: Key = cast(KeyPtr, old.data)[index]
        if key:
            slot_of(search, key)[0] = key
    buffer.release(address(old))


@cython.cfunc
@cython.inline
@cython.nogil
def node_at(search: SearchPtr, index: Size) -> NodePtr:
    return cast(NodePtr, search.nodes.data) + index


@cython.cfunc
@cython.nogil
def trace(search: SearchPtr, index: Size) -> MovePtr:
    """The moves from the root, with room for one more."""
    depth: Size = node_at(search, index).depth
    search.line.size = 0
    moves: MovePtr = cast(MovePtr, buffer.reserve(address(search.line), (depth + 1) * sizeof(Move)))
    while depth:
        depth -= 1
        moves[depth] = node_at(search, index).move
        index = node_at(search, index).parent
    return moves


@cython.cfunc
@cython.inline
@cython.nogil
def enqueue(search: SearchPtr, parent: Size, move: Move, depth: Size, priority: Count) -> Void:
    priority = min(priority, PRIORITIES - 1)
    index: Size = search.nodes.size // sizeof(Node)
    node: NodePtr = cast(NodePtr, buffer.extend(address(search.nodes), sizeof(Node)))
    node[0] = Node(parent, move, search.queue[priority], depth)
    search.queue[priority] = index
    search.lowest = min(search.lowest, priority)


@cython.cfunc
@cython.nogil
def expand(search: SearchPtr, index: Size) -> Answer:
    """`NO` stands for going on."""
    winner: Color = search.plan.winner
    depth: Size = node_at(search, index).depth
    line: MovePtr = trace(search, index)
    position: Position = search.root[0]
    was_forced: Flag = True
    ply: Size
    for ply in range(depth):
        was_forced = position.checkers != 0 or position.en_passant != NO_SQUARE
        positions.play(address(position), line[ply])
    # Other moves can be taken back, so they change nothing of where the pieces can go.
    is_new: Flag = was_forced or not position.halfmove_clock
    has_rams: Flag = position.pieces[PAWN] << 8 & position.pieces[PAWN] != 0
    if is_new and has_rams and reaches.is_barred_for_good(address(position), winner):
        return Answer.NO
    if search.is_quick and is_open(address(position)):
        return Answer.UNKNOWN
    moves = declare(Move[MAX_MOVES])
    count: Count = engine_moves.legal_moves(address(position), moves, MAX_MOVES)
    if search.is_quick and count > QUICK_WIDTH:
        return Answer.UNKNOWN
    make_room(search, search.nodes.size // sizeof(Node) + count)
    for ply in range(count):
        move: Move = moves[ply]
        after: Position = position
        positions.play(address(after), move)
        slot: KeyPtr = slot_of(search, after.key | 1)
        if slot[0] or (
            (move_bits.captured_by(move) or move_bits.promotion_of(move))
            and not material.has_mating_material(address(after), winner)
        ):
            continue
        slot[0] = after.key | 1
        if (
            after.checkers
            and position.turn == winner
            and not engine_moves.has_legal_move(address(after))
        ):
            line[depth] = move
            search.line.size = (depth + 1) * sizeof(Move)
            return Answer.YES
        priority: Count = 0
        if not search.is_quick:
            # Moves that have often been tried give way, which leads out of a blind alley.
            visits: Count = search.visits[position.turn][move_bits.piece_of(move)][
                move_bits.target_of(move)
            ]
            search.visits[position.turn][move_bits.piece_of(move)][move_bits.target_of(move)] += (
                visits < 60_000
            )
            priority = 4 * plans.distance_to_mate(address(search.plan), address(after))
            priority += 2 * bitboards.highest_bit(visits + 1) + depth // 8
        enqueue(search, index, move, depth + 1, priority)
    return Answer.NO


@cython.cfunc
@cython.nogil
def attempt(search: SearchPtr, budget: Size) -> Answer:
    search.nodes.size = search.capacity = search.lowest = 0
    memset(search.queue, 0, sizeof(search.queue))
    memset(search.visits, 0, sizeof(search.visits))
    make_room(search, 1)
    slot_of(search, search.root.key | 1)[0] = search.root.key | 1
    enqueue(search, 0, NO_MOVE, 0, 0)  # the root is node 0, which also ends a list
    index: Size = 0
    while search.nodes.size < budget * cast(Size, sizeof(Node)):
        answer: Answer = expand(search, index)
        if answer != Answer.NO:
            return answer
        while search.lowest < PRIORITIES and not search.queue[search.lowest]:
            search.lowest += 1
        if search.lowest == PRIORITIES:
            return Answer.NO
        index = search.queue[search.lowest]
        search.queue[search.lowest] = node_at(search, index).next
    return Answer.UNKNOWN


@cython.cfunc
@cython.nogil
def leads_to_open_play(position: PositionPtr, winner: Color) -> Flag:
    """Spares most games that end in check the setting up of a search."""
    moves = declare(Move[MAX_MOVES])
    index: Count
    for index in range(engine_moves.legal_moves(position, moves, 1)):
        after: Position = position[0]
        positions.play(address(after), moves[index])
        if is_open(address(after)) and material.has_mating_material(address(after), winner):
            return True
    return False


@cython.cfunc
@cython.nogil
def search_for_mate(
    position: PositionPtr, winner: Color, effort: Effort, line: BufferPtr
) -> Answer:
    search = declare(Search)
    search.root, search.is_quick = position, effort == Effort.QUICK
    search.nodes = search.keys = search.line = Buffer(NULL, 0, 0)
    search.plan.winner, search.plan.post_count = winner, 0
    answer: Answer = attempt(address(search), QUICK_BUDGET) if search.is_quick else Answer.UNKNOWN
    strong: Bitboard = position.pieces[PAWN] | position.pieces[ROOK] | position.pieces[QUEEN]
    count: Count = 24 if effort == Effort.FULL else MODERATE_ATTEMPTS * (effort == Effort.MODERATE)
    index: Count
    for index in range(count):
        search.plan.post_count = 0
        if index not in (0, 2, 8, 16) or not strong & position.colors[winner]:
            plans.make_plan(
                address(search.plan), position, winner, index // 2 + index * (index > 2)
            )
        answer = attempt(address(search), 1000 * BUDGETS[index])
        if answer:
            break
    if answer == Answer.YES and line:
        buffer.put_bytes(line, search.line.data, search.line.size)
    buffer.release(address(search.nodes))
    buffer.release(address(search.keys))
    buffer.release(address(search.line))
    return answer


def can_mate(position: PositionPtr, winner: Color, effort: Effort, line: BufferPtr) -> Answer:
    """With `YES`, the moves are added to `line`, unless that is NULL."""
    if position.variant:
        return Answer.UNKNOWN
    if not material.has_mating_material(position, winner):
        return Answer.NO
    if effort == Effort.QUICK and is_open(position):
        return Answer.UNKNOWN
    if not engine_moves.has_legal_move(position):
        return Answer.YES if position.checkers and position.turn != winner else Answer.NO
    if effort == Effort.QUICK and leads_to_open_play(position, winner):
        locked: Flag = may_be_locked(position) and reaches.is_barred_for_good(position, winner)
        return Answer.NO if locked else Answer.UNKNOWN
    return search_for_mate(position, winner, effort, line)


def is_dead(position: PositionPtr, effort: Effort) -> Flag:
    if effort == Effort.QUICK and is_open(position):
        return material.is_insufficient_material(position)
    return (
        can_mate(position, position.turn ^ 1, effort, NULL) == Answer.NO
        and can_mate(position, position.turn, effort, NULL) == Answer.NO
    )
