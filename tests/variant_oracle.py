"""Dead positions as scalachess has them. python-chess differs in Atomic, Antichess and Horde."""

import chess


def is_dead(board):
    rules = {"atomic": _in_atomic, "antichess": _in_antichess, "horde": _in_horde}
    return rules.get(board.uci_variant, type(board).is_insufficient_material)(board)


def _shades(squares):
    return {(square + square // 8) % 2 for square in chess.SquareSet(squares)}


def _are_pawns_stuck(board):
    for color, step in ((chess.WHITE, 8), (chess.BLACK, -8)):
        turned, pawns = board.copy(stack=False), board.pieces(chess.PAWN, color)
        if color != board.turn:
            turned.turn, turned.ep_square = color, None
        if any(board.piece_type_at(pawn + step) != chess.PAWN for pawn in pawns):
            return False
        if any(turned.generate_legal_moves(pawns.mask)):
            return False
    return True


def _in_atomic(board):
    if board.is_insufficient_material() and board.bishops.bit_count() <= 2:
        return True
    if board.knights | board.rooks | board.queens or not _are_pawns_stuck(board):
        return False
    shades = _shades(board.bishops)
    return len(shades) <= 1 and any(
        not board.bishops & side and not shades & _shades(board.pawns & side)
        for side in board.occupied_co
    )


def _in_antichess(board):
    return (
        board.occupied == board.bishops | board.pawns
        and all(board.bishops & side for side in board.occupied_co)
        and [*map(_shades, board.occupied_co)] in ([{0}, {1}], [{1}, {0}])
        and _are_pawns_stuck(board)
    )


def _in_horde(board):
    horde = chess.SquareSet(board.occupied_co[chess.WHITE])
    if board.turn or (len(horde) == 1 and board.is_attacked_by(chess.BLACK, min(horde))):
        return False
    for move in board.legal_moves:
        after = board.copy(stack=False)
        after.push(move)
        if any(after.legal_moves):
            return False
    return True
