"""The cue words of all languages, from `grammars/cues-*.toml`. Texts mix languages."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Sequence

from rokade.notation.languages import GRAMMARS


def _read() -> tuple[dict[str, set[str]], dict[str, str]]:
    cues: dict[str, set[str]] = defaultdict(set)
    tags: dict[str, str] = {}
    for path in sorted(GRAMMARS.glob("cues-*.toml")):
        lists = tomllib.loads(path.read_text(encoding="utf-8"))
        tags |= {word: tag for tag, words in lists.pop("tags").items() for word in words}
        for kind, words in lists.items():
            cues[kind].update(words)
    return dict(cues), tags


CUES, TAG_BY_LABEL = _read()


def any_of(*kinds: str) -> str:
    """As a regular expression."""
    words = sorted(word for kind in kinds for word in CUES[kind])
    return f"(?i:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"


def nearest_cue(words: Sequence[str]) -> tuple[str, int]:
    """Whether `words` announce a "side_line" or a "played" move, and how many words back."""
    for distance in range(min(len(words), 6)):
        end = len(words) - distance
        for size in (3, 2, 1):
            phrase = " ".join(words[max(0, end - size) : end])
            for kind in ("played", "side_line"):
                if phrase in CUES[kind]:
                    return kind, distance
    return "", 0
