"""The months and weekdays of every language that Rokade reads, as Babel knows them."""

import json
from collections import defaultdict
from functools import cache

from rokade.notation.cache import cached_bytes
from rokade.notation.languages import LANGUAGES

# What stands in a date beside those: "the 3rd of May", "1er mai", "3 de mayo".
_FILLERS = "st nd rd th of the er de"


def _words_of(codes: bytes) -> bytes:
    from babel import Locale, localedata

    months: dict[str, set[int]] = defaultdict(set, sept={9})
    others = _FILLERS.split()
    for locale in map(Locale, filter(localedata.exists, codes.decode().split())):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                others += locale.days[context][width].values()
                for number, name in locale.months[context][width].items():
                    months[name.rstrip(".").casefold()].add(number)
    words = {name.rstrip(".").casefold(): 0 for name in others}
    # A name that is another month in another language says nothing.
    words |= {name: min(numbers) for name, numbers in months.items() if len(numbers) == 1}
    return json.dumps(words).encode()


@cache
def _calendar() -> dict[str, int]:
    return dict(json.loads(cached_bytes("months", " ".join(LANGUAGES).encode(), _words_of)))


def calendar_word(word: bytes) -> int:
    """Returns the number of a month, 0 for another word of a date, and otherwise -1."""
    return _calendar().get(word.decode(errors="replace").casefold(), -1)
