import re

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from rokade.notation.grammar import load_grammar
from rokade.notation.languages import words_in
from rokade.notation.patterns import pattern, patterns
from rokade.text.tokens import tokens_in

GRAMMAR = load_grammar("game")
# The first two that are left out match only beside a square.
TERMINALS = [
    name for name in patterns() if re.match(r"game\.(?!PROMOTION|CAPTURE|WORD|PLAIN)", name)
]
WORDS = ("PLAIN_WORD", "SPACED_CASTLING", "DESCRIPTIVE", "NUMERIC")
WORDS_AND_SIGNS = [
    *",.()[];-–:x+#=!*\\|{é♘½01O  \xa0\u200b",
    *["...", "**", "12", "e4", "Pf3", "c8D", "e.p.", "1-0", "1/2", "1:00", "2024-01-02", "$1"],
    *["mat", "op", "en", "remise", "geeft", "wit", "P-K4", "N@f3"],
    *["Px", "P", "rokade", "kort", "12.", "é4", "." * 21],
]


def assert_lexed_as_by_lark(text):
    expected = [("WORD" if one.type in WORDS else one.type, one.value) for one in GRAMMAR.lex(text)]
    found = [(one.kind, text.encode()[one.start : one.end].decode()) for one in tokens_in(text)]
    assert found == expected


@given(st.lists(st.sampled_from(WORDS_AND_SIGNS), max_size=12), st.sampled_from(["", " "]))
@settings(max_examples=400)
def test_the_tokens_are_those_that_larks_own_lexer_finds(pieces, between):
    assert_lexed_as_by_lark(between.join(pieces))


def spelled_by(source):
    return st.from_regex(source, fullmatch=True, alphabet=st.characters(max_codepoint=0x45F))


def assert_no_plain_word_hides_a_terminal(text):
    hidden = [name for name in TERMINALS if pattern(f"<{name}>").match(text)]
    assert next(GRAMMAR.lex(text)).type != "PLAIN_WORD" or not hidden


@pytest.mark.parametrize("name", TERMINALS)
@given(st.data())
@settings(max_examples=40, suppress_health_check=list(HealthCheck))
def test_each_terminal_is_found_as_by_lark_and_is_no_plain_word(name, data):
    text = data.draw(spelled_by(re.sub(r"(?<=[+*])\+", "", patterns()[name])))
    assert_lexed_as_by_lark(f"{text} ")
    assert_no_plain_word_hides_a_terminal(f"{text} 1")


@pytest.mark.parametrize("key", words_in("closing"))
@given(st.data())
@settings(max_examples=25)
def test_a_closing_phrase_of_any_language_is_not_lexed_as_plain_words(key, data):
    for phrase in words_in("closing")[key]:
        words = data.draw(spelled_by(phrase))
        for rest in ("wins", "opgave", "op tijd"):
            assert_no_plain_word_hides_a_terminal(f"{words} {rest}")
