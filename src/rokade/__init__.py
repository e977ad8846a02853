"""Validate, translate and export chess games written in Dutch, English and other languages."""

from rokade.api import Board, Game, batches, export, parse, read, translate, validate
from rokade.version import VERSION as __version__  # noqa: F401

__all__ = ["Board", "Game", "batches", "export", "parse", "read", "translate", "validate"]
