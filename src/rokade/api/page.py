"""What the web page is built on. It is apart from `rokade.api`, which every command imports."""

from rokade.api.drafts import Draft, open_drafts
from rokade.api.offers import offers_for
from rokade.api.readings import ReadGame, board_svg, read_draft, view_of
from rokade.game.document import Replacement

__all__ = [
    "Draft",
    "ReadGame",
    "Replacement",
    "board_svg",
    "offers_for",
    "open_drafts",
    "read_draft",
    "view_of",
]
