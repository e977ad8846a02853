"""Parts moves that were copied from a viewer without their spaces, as in 1e4e52Nf3Nc6."""

from rokade.notation.patterns import pattern
from rokade.text.tokens import Token, byte_size, tokens_in

# A long first move begins on rank 1 or 2, and something soon after can be no long move at all.
GLUED_GAME = (
    r"1\.? ?<move.LETTER>?<move.FILE>[34](?=[!?]{0,2}<move.LETTER>?<square>)"
    r"(?=(?s:.){0,300}?[1-8+](?:<move.LETTER>|[1-9]\d?\.?[A-Za-z])(?:<move.CAPTURE>)?[a-h]?[1-8])"
)
_PROMOTION = r"(?:=<move.LETTER>|(?<=[18])<move.LETTER>(?![a-hx]))?"
_CASTLING = "[O0]-[O0](?:-[O0])?"
_PART = rf"(?:{_CASTLING}|.*?(?:<square>{_PROMOTION}|(?={_CASTLING})|$))[+#]?[!?]{{0,2}}"


def glued_tokens(line: str, start: int) -> list[Token]:
    """A short move ends with its first square."""
    tokens = []
    for part in pattern(_PART).findall(line):
        tokens += tokens_in(part, start)
        start += byte_size(part)
    return tokens
