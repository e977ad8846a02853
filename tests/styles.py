"""Ways in which programs write PGN. Each makes its own from a clean game, as Rokade writes it."""

import re

FIGURINES = str.maketrans("KQRBN", "♔♕♖♗♘")


def in_moves(pattern, new, count=1):
    def restyle(game):
        tags, moves = game.split("\n\n", 1)
        return f"{tags}\n\n{re.sub(pattern, new, moves, count=count)}"

    return restyle


def with_tag(line):
    return lambda game: game.replace("\n\n", f"\n{line}\n\n", 1)


def with_result(result):
    def restyle(game):
        game = re.sub(r'(?<=\[Result ")[^"]*', result, game)
        return re.sub(r"\S+(?=\s*\Z)", result, game)

    return restyle


def one_a_line(numbers, result):
    def restyle(game):
        words = game.split("\n\n", 1)[1].split()[: None if result else -1]
        return " ".join(word for word in words if numbers or not word.endswith(".")) + "\n"

    return restyle


def bughouse(game):
    return in_moves(r"(\s[2-9]\.\s)\S+", r"\1N@f3", 4)(with_tag('[Variant "Bughouse"]')(game))


def long_figurines(game):
    return in_moves(
        r"\b[KQRBN](?=[a-h])|(?<=[1-8])-",
        lambda found: found[0].translate(FIGURINES).replace("-", "–"),
        0,
    )(game)


FIRST = r"^1\. \S+"
# By name: the notation that it starts from, and the change.
STYLES = {
    "a variation that opens with a NAG": ("san", in_moves(FIRST, r"\g<0> ($142 1. a3)")),
    "a variation that ends in a result": ("san", in_moves(FIRST, r"\g<0> (1. a3 a6 1-0)")),
    "a variation of only a comment": ("san", in_moves(FIRST, r"\g<0> ({or not})")),
    **{
        f"one {sign}": ("san", in_moves(FIRST, rf"\g<0> {sign}"))
        for sign in ("+-", "=", "+/=", "±")
    },
    "a NAG before move 1": ("san", in_moves("^", "$10 ")),
    "e.p.": ("san", in_moves(r"\s[a-h]x[a-h][3-6](?=\s)", r"\g<0> e.p.")),
    "1 e4": ("san", in_moves(r"(\d)\.\s", r"\1 ", 0)),
    "no-break spaces": ("san", in_moves(r"\.\s", ".\xa0", 0)),
    "long figurine notation": ("long", long_figurines),
    "a comment after the result": ("san", lambda game: game.rstrip() + " {well played}\n\n"),
    "a % line between games": ("san", lambda game: game + "% next\n"),
    "a ; line between games": ("san", lambda game: game + "; next\n"),
    **{f"the result {result}": ("san", with_result(result)) for result in ("½-½", "1/2", "0-0")},
    "a repeated tag": ("san", with_tag('[Round "9"]')),
    "a dash in a tag's name": ("san", with_tag('[White-Club "a"]')),
    "extra space in a tag": ("san", with_tag('[ Club  "a" ]')),
    "a tab in a tag": ("san", with_tag('[Club\t"a\tb"]')),
    "a quote in a tag": ("san", with_tag('[Club "De "Pion" 2"]')),
    "a backslash that ends a tag": ("san", with_tag('[Folder "c:\\games\\"]')),
    "Bughouse": ("san", bughouse),
    "one a line, no result": ("san", one_a_line(True, False)),
    "one a line, no numbers": ("san", one_a_line(False, True)),
    "one a line, neither": ("san", one_a_line(False, False)),
    "one a line, neither, in UCI": ("uci", one_a_line(False, False)),
}


def restyled(text, name):
    """`text` must hold games from the usual start, without notes."""
    import rokade

    notation, restyle = STYLES[name]
    clean = rokade.translate(text, notation=notation)
    return "".join(map(restyle, re.split(r"(?m)^(?=\[Event )", clean)[1:]))
