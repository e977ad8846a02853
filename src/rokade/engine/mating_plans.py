"""Guesses how far a position is from a mate, for a search in which both sides work towards one.

A wrong guess costs time and nothing else.
"""

import cython
from cython import address, declare, sizeof
from cython.cimports.libc.string import memset
from cython.cimports.rokade.buffer import Count, Flag, Out, Void
from cython.cimports.rokade.engine import attacks, bitboards, boards, hashing, reach as reaches
from cython.cimports.rokade.engine.attacks import PAWN_CAPTURE, TABLES
from cython.cimports.rokade.engine.bitboards import BACK_RANKS, NO_SQUARE, Bitboard, Square, bit
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.mating_plans import FAR, Pattern, PatternPtr, PlanPtr, PostPtr
from cython.cimports.rokade.engine.piece_types import KING, KNIGHT, PAWN, QUEEN, ROOK, Color, Piece
from cython.cimports.rokade.engine.reach import RangePtr, Reach, ReachPtr


@cython.cfunc
@cython.inline
@cython.nogil
def apart(first: Square, second: Square) -> Count:
    files: Count = (first & 7) - (second & 7)
    ranks: Count = (first >> 3) - (second >> 3)
    return max(files, -files, ranks, -ranks)


@cython.cfunc
@cython.nogil
def fill_distances(out: Out, piece: Piece, goal: Bitboard, free: Bitboard, walls: Bitboard) -> Void:
    memset(out, FAR, 64)
    seen: Bitboard = goal
    distance: Count = 0
    while goal and distance < FAR:
        further: Bitboard = 0
        while goal:
            square: Square = bitboards.lowest_bit(goal)
            goal &= goal - 1
            out[square] = distance
            further |= attacks.reach_of(piece, square, walls)
        goal = further & free & ~seen
        seen |= goal
        distance += 1


@cython.cfunc
@cython.nogil
def add_post(plan: PlanPtr, reach: ReachPtr, square: Square, color: Color, kinds: Count) -> Void:
    """`kinds` has a bit for each piece that will do. A pawn may walk there, or promote."""
    post: PostPtr = address(plan.posts[plan.post_count])
    plan.post_count += 1
    post.square, post.color = square, color
    memset(post.distances, FAR, sizeof(post.distances))
    piece: Piece
    for piece in range(KNIGHT, KING + 1):
        if kinds >> piece & 1:
            free: Bitboard = ~(reach.walls | (reach.barred[color] if piece == KING else 0))
            fill_distances(post.distances[piece], piece, bit(square), free, reach.walls)
    origin: Square
    for origin in range(8, 56 if kinds != 1 << KING else 0):
        last: Square = (origin & 7) + (0 if color else 56)
        path: Bitboard = attacks.between(origin, last) | bit(last)
        distance: Count = FAR
        for piece in range(KNIGHT, KING):
            distance = min(distance, post.distances[piece][last] + apart(origin, last) + 1)
        if kinds >> PAWN & 1 and (path | bit(origin)) & bit(square):
            distance = apart(origin, square)
        elif path & reach.walls:
            distance = FAR
        post.distances[PAWN][origin] = distance


@cython.cfunc
@cython.nogil
def blocking_cost(reach: ReachPtr, color: Color, squares: Bitboard) -> Count:
    """Nothing for a piece that is there already."""
    cost: Count = 5 * bitboards.count_squares(squares & ~reach.walls)
    index: Count
    for index in range(reach.count):
        cost -= 4 * (
            reach.pieces[index].color == color
            and squares & ~reach.walls & bit(reach.pieces[index].home) != 0
        )
    return cost


@cython.cfunc
@cython.nogil
def weigh_checks(
    best: PatternPtr,
    reach: ReachPtr,
    position: PositionPtr,
    placed: RangePtr,
    pattern: Pattern,
    attempt: Count,
) -> Void:
    """Tries `placed`, as `pattern.piece`, on each square from which it gives check."""
    winner: Color = placed.color
    around: Bitboard = TABLES.origins[KING][pattern.king]
    guarded: Bitboard = reach.barred[winner ^ 1]
    origins: Bitboard = placed.promoted if pattern.piece != placed.piece else placed.squares
    if pattern.piece == PAWN:
        origins &= TABLES.origins[PAWN_CAPTURE + winner][pattern.king] & ~BACK_RANKS
    else:
        origins &= attacks.reach_of(pattern.piece, pattern.king, reach.walls)
    king: Square = boards.king_of(position, winner)
    while origins:
        pattern.checker = bitboards.lowest_bit(origins)
        origins &= origins - 1
        covered: Bitboard = guarded | (
            TABLES.origins[PAWN_CAPTURE + (winner ^ 1)][pattern.checker]
            if pattern.piece == PAWN
            else attacks.reach_of(pattern.piece, pattern.checker, reach.walls & ~bit(pattern.king))
        )
        helpers: Bitboard = reach.kings[winner] & reaches.steps(KING, around) & ~around
        helpers &= ~(bit(pattern.king) | bit(pattern.checker))
        helpers &= ~attacks.between(pattern.checker, pattern.king)
        pattern.helper = NO_SQUARE
        while True:
            pattern.blocked = around & ~covered
            pattern.cost = apart(boards.king_of(position, winner ^ 1), pattern.king)
            if pattern.helper != NO_SQUARE:
                pattern.blocked &= ~TABLES.origins[KING][pattern.helper]
                pattern.cost += apart(king, pattern.helper)
            pattern.cost += 5 * (pattern.piece != placed.piece) + 2 * bitboards.count_squares(
                pattern.blocked & ~reach.walls
            )
            # Each attempt has other favourites.
            lot: Count = (
                hashing.mix(
                    attempt << 24 | pattern.king << 16 | pattern.helper << 8 | pattern.piece
                )
                >> 40
            )
            pattern.cost += lot % (1 + 4 * min(attempt, 8))
            if pattern.cost < best.cost and not pattern.blocked & bit(pattern.checker):
                pattern.cost += blocking_cost(reach, winner ^ 1, pattern.blocked)
                if pattern.cost < best.cost and reaches.can_block(
                    reach, winner ^ 1, pattern.blocked, 0
                ):
                    best[0] = pattern
            if not helpers:
                break
            pattern.helper = bitboards.lowest_bit(helpers)
            helpers &= helpers - 1


def make_plan(plan: PlanPtr, position: PositionPtr, winner: Color, attempt: Count) -> Flag:
    """Chooses one mate that fits where the pieces can go. False if there is no simple one."""
    reach = declare(Reach)
    reaches.find_reach(address(reach), position)
    best: Pattern = Pattern(0, 0, 0, 0, 0, 1000)
    index: Count
    piece: Piece
    for index in range(reach.count):
        placed: RangePtr = address(reach.pieces[index])
        for piece in range(PAWN, KING if placed.color == winner else 0):
            is_possible: Flag = piece == placed.piece or (
                placed.promoted and piece in (KNIGHT, QUEEN)
            )
            kings: Bitboard = reach.kings[winner ^ 1] & placed.attacks if is_possible else 0
            while kings:
                pattern: Pattern = Pattern(bitboards.lowest_bit(kings), 0, 0, piece, 0, 0)
                kings &= kings - 1
                weigh_checks(address(best), address(reach), position, placed, pattern, attempt)
    plan.winner, plan.post_count = winner, 0
    if not best.piece:
        return False
    add_post(plan, address(reach), best.king, winner ^ 1, 1 << KING)
    if best.helper != NO_SQUARE:
        add_post(plan, address(reach), best.helper, winner, 1 << KING)
    add_post(plan, address(reach), best.checker, winner, 1 << best.piece)
    blocked: Bitboard = best.blocked & ~reach.walls
    while blocked:
        square: Square = bitboards.lowest_bit(blocked)
        blocked &= blocked - 1
        kinds: Count = 1 << PAWN
        # A blocker must not be able to take the piece that checks, or to step in between.
        line: Bitboard = attacks.between(best.checker, best.king) | bit(best.checker)
        for piece in range(KNIGHT, KING):
            reachable: Bitboard = attacks.reach_of(
                piece, square, reach.walls | best.blocked | bit(best.king)
            )
            kinds |= (not reachable & line) << piece
        add_post(plan, address(reach), square, winner ^ 1, kinds)
    return True


@cython.cfunc
@cython.nogil
def distance_to_posts(plan: PlanPtr, position: PositionPtr) -> Count:
    total: Count = 0
    busy: Bitboard = 0
    index: Count
    for index in range(plan.post_count):
        post: PostPtr = address(plan.posts[index])
        pieces: Bitboard = position.colors[post.color] & ~busy
        nearest: Count = FAR
        chosen: Bitboard = 0
        while pieces:
            square: Square = bitboards.lowest_bit(pieces)
            pieces &= pieces - 1
            if post.distances[position.board[square]][square] < nearest:
                nearest, chosen = post.distances[position.board[square]][square], bit(square)
        total, busy = total + nearest, busy | chosen
    # The loser's other pieces could only spoil it.
    spare: Bitboard = position.colors[plan.winner ^ 1] & ~(busy | position.pieces[PAWN])
    return 3 * total + 2 * bitboards.count_squares(spare)


@cython.cfunc
@cython.nogil
def steps_to_promote(position: PositionPtr, color: Color) -> Count:
    fewest: Count = 12
    pawns: Bitboard = position.pieces[PAWN] & position.colors[color]
    while pawns:
        square: Square = bitboards.lowest_bit(pawns)
        pawns &= pawns - 1
        last: Square = (square & 7) + (0 if color else 56)
        in_the_way: Bitboard = (attacks.between(square, last) | bit(last)) & boards.occupied(
            position
        )
        delay: Count = (in_the_way != 0) + 2 * (in_the_way & position.pieces[PAWN] != 0)
        fewest = min(fewest, apart(square, last) + delay)
    return fewest


def distance_to_mate(plan: PlanPtr, position: PositionPtr) -> Count:
    if plan.post_count:
        return distance_to_posts(plan, position)
    winner: Color = plan.winner
    ours: Bitboard = position.colors[winner]
    king: Square = boards.king_of(position, winner ^ 1)
    blockers: Bitboard = boards.occupied(position) ^ bit(king)
    covered: Bitboard = reaches.sideways(reaches.forward(ours & position.pieces[PAWN], winner))
    pieces: Bitboard = ours & ~position.pieces[PAWN]
    nearest: Count = 8
    second: Count = 8
    while pieces:
        square: Square = bitboards.lowest_bit(pieces)
        pieces &= pieces - 1
        covered |= attacks.reach_of(position.board[square], square, blockers)
        second = min(second, max(nearest, apart(square, king)))
        nearest = min(nearest, apart(square, king))
    around: Bitboard = TABLES.origins[KING][king]
    flights: Count = bitboards.count_squares(around & ~covered & ~position.colors[winner ^ 1])
    from_edge: Count = min(king & 7, 7 - (king & 7), king >> 3, 7 - (king >> 3))
    defenders: Bitboard = position.colors[winner ^ 1] & ~position.pieces[PAWN]
    distance: Count = 2 * (flights + from_edge + max(nearest, 2) + max(second, 2))
    distance += 2 * bitboards.count_squares(defenders) + bitboards.count_squares(around & ~covered)
    if not ours & position.pieces[QUEEN]:
        distance += (
            8 if ours & position.pieces[ROOK] else 16 + 5 * steps_to_promote(position, winner)
        )
    return distance
