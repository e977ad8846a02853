"""Translating a text."""

from typing import Unpack

from rokade.pipeline.keywords import TranslateKeywords
from rokade.pipeline.translate import translate_text
from rokade.storage.sources import Paths


def translate(
    text: str,
    to: str = "en",
    *,
    openings: Paths | None = None,
    **options: Unpack[TranslateKeywords],
) -> str:
    """Returns the games in `text` as PGN. An invalid one is kept, and reported as a warning.

    >>> translate("1.e4 e5 2.Pf3 Pc6 3.Lb5", keep_layout=True)
    '1.e4 e5 2.Nf3 Nc6 3.Bb5'
    """
    return translate_text(text, to, openings, options)
