"""Makes one game of its copies: the longest main line, the fullest tags, and all the notes."""

import re
from collections.abc import Callable, Sequence

from rokade.collection.copies import SIDES, Copy, is_same_player
from rokade.objects.reading import only_game_in
from rokade.objects.tree import Line, Move
from rokade.selection.players import plain_words

Report = Callable[[str, str, str], None]  # a tag, the value that is kept, and the other
_HAS_NOTES = re.compile("[{($]").search
_OF_THE_MOVES = ("PlyCount", "CurrentPosition", "FEN", "SetUp", "Variant")
_COMMAND = re.compile(r"\[%(\w+)[^\]]*\]")


def _fullness(name: str, value: str) -> tuple[int, int]:
    accents = sum(not sign.isascii() for sign in value)
    return len(re.sub(r"[\W_]", "", value)), accents + (name in SIDES and "," in value)


def _agree(name: str, full: str, other: str) -> bool:
    if name in SIDES:
        return is_same_player(full, other, allows_slips=False)
    if name.endswith("Date"):
        return bool(re.fullmatch(re.escape(other).replace(r"\?", "."), full))
    words, stems = (plain_words(text.replace(",", " ")) for text in (full, other))
    return name != "Result" and all(any(word.startswith(stem) for word in words) for stem in stems)


def joined_tags(copies: Sequence[Copy], report: Report) -> dict[str, str]:
    tags = dict(copies[0].tags)
    for name in dict.fromkeys(name for copy in copies for name in copy.tags):
        values = list(dict.fromkeys(filter(None, (copy.known(name) for copy in copies))))
        if values and name not in _OF_THE_MOVES:
            is_fullest = (name != "Result" and not values[0].isdigit()) or name == "Round"
            tags[name] = (
                max(values, key=lambda value: _fullness(name, value)) if is_fullest else values[0]
            )
            for other in values:
                if other != tags[name] and not _agree(name, tags[name], other):
                    report(name, tags[name], other)
    return tags


def _add_notes(kept: Line | Move, other: Line | Move) -> None:
    kept.nags += [nag for nag in other.nags if nag not in kept.nags]
    for comment in other.comments:
        said = " ".join(" ".join(kept.comments).split())
        rest = _COMMAND.sub(lambda found, said=said: found[0] * (found[0] not in said), comment)  # type: ignore[misc]
        if (
            not re.search(rf"(?<!\w){re.escape(' '.join(rest.split()))}(?!\w)", said)
            and rest.strip()
        ):
            kept.comments.append(rest.strip())


def _tail(line: Line, place: int) -> Line:
    rest = Line(line[place:])
    rest.unread = line.unread
    return rest


def _add_variation(move: Move, variation: Line) -> None:
    same = (old for old in move.variations if old and variation and old[0].uci == variation[0].uci)
    if known := next(same, None):
        _add_line(known, variation)
    else:
        move.variations.append(variation)


def _add_line(kept: Line, other: Line) -> None:
    _add_notes(kept, other)
    for place, move in enumerate(other):
        if place == len(kept):
            kept.extend(other[place:])
            return
        variations, move.variations = move.variations, []
        is_same = kept[place].uci == move.uci
        for variation in ([] if is_same else [_tail(other, place)]) + variations:
            _add_variation(kept[place], variation)
        if not is_same:
            return
        _add_notes(kept[place], move)


def _with_tags(tags: dict[str, str], movetext: str) -> str:
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{movetext}"


def joined(copies: Sequence[Copy], report: Report) -> Copy:
    """The first has the longest main line."""
    kept, movetext = copies[0], copies[0].movetext
    rest = [copy for copy in copies[1:] if _HAS_NOTES(copy.movetext) and copy.movetext != movetext]
    if rest:
        game, *annotated = (
            only_game_in(
                _with_tags(copy.tags, copy.movetext), {"language": "en", "allow_null_moves": True}
            )
            for copy in (kept, *rest)
        )
        for other in annotated:
            _add_line(game.moves, other.moves)
        movetext = game.pgn().partition("\n\n")[2]
    tags = joined_tags(copies, report)
    movetext = re.sub(r"\S+(?=\s*\Z)", tags["Result"], movetext)
    return Copy(tags, movetext, kept.plies)


def pgn_of(copy: Copy) -> bytes:
    return _with_tags(copy.tags, copy.movetext).encode()
