from hypothesis import given, settings, strategies as st

from rokade.notation.grammar import load_grammar
from rokade.text.tokens import tokens_in

GRAMMAR = load_grammar("game")
WORDS_AND_SIGNS = [
    *",.()[];-–:x+#=!*\\|{é♘½01O  \xa0\u200b",
    *["...", "**", "12", "e4", "Pf3", "c8D", "e.p.", "1-0", "1/2", "1:00", "2024-01-02", "$1"],
    *["mat", "op", "en", "remise", "geeft", "wit", "P-K4", "N@f3"],
]


@given(st.lists(st.sampled_from(WORDS_AND_SIGNS), max_size=12))
@settings(max_examples=300)
def test_the_tokens_are_those_that_larks_own_lexer_finds(pieces):
    text = "".join(pieces)
    expected = [
        (
            "WORD" if token.type in ("SPACED_CASTLING", "DESCRIPTIVE", "NUMERIC") else token.type,
            token.value,
        )
        for token in GRAMMAR.lex(text)
    ]
    tokens = tokens_in(text)
    assert [(token.kind, token.text) for token in tokens] == expected
    assert [text.encode()[token.start : token.end].decode() for token in tokens] == [
        token.text for token in tokens
    ]
