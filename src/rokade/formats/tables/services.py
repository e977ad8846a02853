"""JSON and JSON Lines, with the shapes in which Lichess and chess.com give a game."""

import codecs
import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import IO, Any

from rokade.formats.plain_text import file_encoding
from rokade.storage.streams import as_bytes

Row = dict[str, str | None]

_TERMINATIONS = {
    "outoftime": "Time forfeit",
    "timeout": "Time forfeit",
    "aborted": "Abandoned",
    "noStart": "Abandoned",
    "cheat": "Rules infraction",
    "created": "Unterminated",
    "started": "Unterminated",
}
_DRAWS = ("draw", "stalemate", "outoftime", "timeout", "insufficientMaterialClaim")
# What chess.com's PGN has too, or has in another sense: its `fen` is the final position.
_IN_PGN = ("white", "black", "fen", "initial_setup", "tcn", "eco", "time_control")


def _lichess_moves(game: dict[str, Any]) -> str:
    words = []
    clocks, analysis = game.get("clocks") or [], game.get("analysis") or []
    for ply, move in enumerate(game.get("moves", "").split()):
        commands = []
        verdict = analysis[ply] if ply < len(analysis) else {}
        if "mate" in verdict:
            commands.append(f"[%eval #{verdict['mate']}]")
        elif "eval" in verdict:
            commands.append(f"[%eval {verdict['eval'] / 100:.2f}]")
        if ply < len(clocks):
            seconds, hundredths = divmod(clocks[ply], 100)
            time = f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"
            commands.append(f"[%clk {time}{f'.{hundredths:02}' if hundredths else ''}]")
        words.append(f"{move} {{{' '.join(commands)}}}" if commands else move)
    return " ".join(words)


def _from_lichess(game: dict[str, Any]) -> dict[str, Any]:
    """With the tags of its own PGN."""
    if game.get("pgn"):
        return {"pgn": game["pgn"]}
    began = datetime.fromtimestamp(game["createdAt"] / 1000, UTC)
    status, clock, opening = game.get("status", ""), game.get("clock"), game.get("opening") or {}
    drawn = "1/2-1/2" if status in _DRAWS else "*"
    row = {
        "Event": f"{'Rated' if game.get('rated') else 'Casual'} {game.get('speed', 'chess')} game",
        "Site": f"https://lichess.org/{game['id']}" if "id" in game else None,
        "Date": f"{began:%Y.%m.%d}",
        "Result": {"white": "1-0", "black": "0-1"}.get(game.get("winner", ""), drawn),
        "UTCDate": f"{began:%Y.%m.%d}",
        "UTCTime": f"{began:%H:%M:%S}",
        "Variant": re.sub("^.", lambda first: first[0].upper(), game.get("variant", "standard")),
        "FEN": game.get("initialFen"),
        "TimeControl": f"{clock['initial']}+{clock['increment']}" if clock else "-",
        "ECO": opening.get("eco"),
        "Opening": opening.get("name"),
        "Termination": _TERMINATIONS.get(status, "Normal"),
        "pgn": _lichess_moves(game),
    }
    for side in ("White", "Black"):
        player = game["players"].get(side.lower(), {})
        user = player.get("user") or player
        computer = f"lichess AI level {player['aiLevel']}" if "aiLevel" in player else None
        row |= {
            side: user.get("name") or computer,
            f"{side}Elo": player.get("rating"),
            f"{side}RatingDiff": f"{player['ratingDiff']:+}" if "ratingDiff" in player else None,
            f"{side}Title": user.get("title"),
            f"{side}Berserk": player.get("berserk") or None,
        }
    return row


def _from_chess_com(game: dict[str, Any]) -> dict[str, Any]:
    row = {"pgn": None} | {name: value for name, value in game.items() if name not in _IN_PGN}
    if not game.get("pgn"):  # as for bughouse
        row |= {side: game[side.lower()].get("username") for side in ("White", "Black")}
    if game.get("rules", "chess") != "chess" and "[Variant " not in (game.get("pgn") or ""):
        row["Variant"] = game["rules"]
    return row


def _cells(value: Any, name: str = "") -> Iterator[tuple[str, str | None]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _cells(inner, f"{name}_{key}" if name else key)
    elif isinstance(value, list) and all(isinstance(item, str) for item in value):
        yield name, " ".join(value)
    elif isinstance(value, float) and value.is_integer():
        yield name, str(int(value))
    elif value is None or isinstance(value, str):
        yield name, value and value.encode(errors="replace").decode()
    else:
        yield name, json.dumps(value)


def row_of(game: Any) -> Row:
    """Raises `ValueError` for what is no game in any shape."""
    if not isinstance(game, dict):
        raise ValueError("expected an object")
    try:
        if isinstance(game.get("players"), dict) and "createdAt" in game:
            game = _from_lichess(game)
        elif isinstance(game.get("white"), dict) and "time_class" in game:
            game = _from_chess_com(game)
    except (AttributeError, LookupError, OverflowError, TypeError) as error:
        raise ValueError(f"unexpected shape: {error}") from error
    return dict(_cells(game))


def json_values(file: IO[bytes], name: str, encoding: str | None) -> Iterator[Any]:
    """The items of a list, those under "games", or values one after another."""
    import ijson

    head: bytes = file.peek(256)[:256]  # type: ignore[attr-defined]
    encoding = encoding or file_encoding(head, name)
    start = head.decode(encoding or "utf-8", "replace")
    prefix = "item" if re.match(r"\ufeff?\s*\[", start) else ""
    prefix = "games.item" if re.match(r'\ufeff?\s*\{\s*"games"\s*:\s*\[', start) else prefix
    if start.startswith("\ufeff"):
        file.read(len("\ufeff".encode(encoding or "utf-8")))
    stream = as_bytes(codecs.getreader(encoding)(file, "replace")) if encoding else file
    if start.strip("\ufeff \t\r\n"):
        yield from ijson.items(stream, prefix, multiple_values=True, use_float=True)
