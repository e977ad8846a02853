"""A board as SVG, for the report, the page and notebooks."""

from collections.abc import Iterable

from rokade.engine.pieces import Color, Piece
from rokade.engine.snapshot import Snapshot
from rokade.notation.written_move import FILES

_GLYPHS = dict(zip(Piece, "♟♞♝♜♛♚", strict=True))
_FONT = "'DejaVu Sans','Segoe UI Symbol','Apple Symbols',sans-serif"
_PAINT = {
    Color.WHITE: 'fill="#fff" stroke="#000" stroke-width=".6" paint-order="stroke"',
    Color.BLACK: 'fill="#000"',
}
_FAULT = (
    'fill="#e5483a" fill-opacity=".55" stroke="#b3261e" stroke-width=".6" stroke-dasharray="1.5"'
)
_LAST_MOVE = 'fill="#f4d03f" fill-opacity=".55" stroke="#7a6000" stroke-width=".4"'


def diagram(
    position: Snapshot,
    faults: Iterable[int] = (),
    last_move: Iterable[int] = (),
    flipped: bool = False,
) -> str:
    def corner(square: int) -> tuple[int, int]:
        rank, file = divmod(63 - square if flipped else square, 8)
        return 10 * file, 70 - 10 * rank

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-5 0 85 85" width="340" height="340" '
        f'role="img" aria-label="{position.fen()}" text-anchor="middle" '
        f'font-family="{_FONT}" font-size="9">',
        '<rect width="80" height="80" fill="#efdfc0"/>',
        '<path d="M10 5H80M0 15H80M10 25H80M0 35H80M10 45H80M0 55H80M10 65H80M0 75H80" '
        'stroke="#b8966e" stroke-width="10" stroke-dasharray="10"/>',
    ]
    for squares, paint in ((last_move, _LAST_MOVE), (faults, _FAULT)):
        for x, y in map(corner, dict.fromkeys(squares)):
            parts.append(f'<rect x="{x}" y="{y}" width="10" height="10" {paint}/>')
    for placed in position.pieces():
        x, y = corner(placed.square)
        parts.append(
            f'<text x="{x + 5}" y="{y + 8}" {_PAINT[placed.color]}>'
            f"{_GLYPHS[placed.piece]}&#xfe0e;</text>"
        )
    parts.append('<g font-size="3.6" fill="#565d66">')
    for line, file in enumerate(FILES):
        x, y = corner(9 * line)
        parts.append(
            f'<text x="{x + 5}" y="84">{file}</text><text x="-2.5" y="{y + 6}">{line + 1}</text>'
        )
    return "".join([*parts, "</g></svg>"])
