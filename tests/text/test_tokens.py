import re

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from rokade.notation.grammar import load_grammar
from rokade.notation.languages import words_in
from rokade.notation.patterns import patterns
from rokade.text.tokens import tokens_in

GRAMMAR = load_grammar("game")
# The two that are left out match only beside a square.
TERMINALS = [name for name in patterns() if re.match(r"game\.(?!PROMOTION|CAPTURE)", name)]
WORDS_AND_SIGNS = [
    *",.()[];-–:x+#=!*\\|{é♘½01O  \xa0\u200b",
    *["...", "**", "12", "e4", "Pf3", "c8D", "e.p.", "1-0", "1/2", "1:00", "2024-01-02", "$1"],
    *["mat", "op", "en", "remise", "geeft", "wit", "P-K4", "N@f3"],
    *["Px", "P", "rokade", "kort", "12.", "é4", "." * 21],
]


def assert_lexed_as_by_lark(text):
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


@given(st.lists(st.sampled_from(WORDS_AND_SIGNS), max_size=12), st.sampled_from(["", " "]))
@settings(max_examples=400)
def test_the_tokens_are_those_that_larks_own_lexer_finds(pieces, between):
    assert_lexed_as_by_lark(between.join(pieces))


def spelled_by(source):
    return st.from_regex(source, fullmatch=True, alphabet=st.characters(max_codepoint=0x45F))


@pytest.mark.parametrize("name", TERMINALS)
@given(st.data())
@settings(max_examples=40, suppress_health_check=list(HealthCheck))
def test_a_word_is_not_read_alone_where_a_terminal_goes_on(name, data):
    source = re.sub(r"(?<=[+*])\+", "", patterns()[name])
    assert_lexed_as_by_lark(f"{data.draw(spelled_by(source))} ")


@pytest.mark.parametrize("key", words_in("closing"))
@given(st.data())
@settings(max_examples=25)
def test_nor_is_the_first_word_of_any_languages_phrase(key, data):
    for phrase in words_in("closing")[key]:
        words = data.draw(spelled_by(phrase))
        assert_lexed_as_by_lark(f"{words} wins, {words} opgave, {words} op tijd")
