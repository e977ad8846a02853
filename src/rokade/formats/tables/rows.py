"""Lays out the rows of a table as text for the scanner: tags from the columns, then the moves."""

import re
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from rokade.formats.tables.cells import (
    Texts,
    cell_texts,
    concatenated,
    converted,
    escaped,
    has_cells,
    is_list,
    is_text,
    joined,
    null_if_empty,
)
from rokade.formats.tables.dates import epoch_unit, pgn_date
from rokade.formats.tables.layout import lay_out
from rokade.formats.tables.movetext import movetext
from rokade.formats.tables.own_tags import merge_tag_map
from rokade.formats.tables.points import Points
from rokade.formats.tables.records import BROKEN_ROW
from rokade.formats.tables.sites import Header, key_of
from rokade.game.model.block import Block
from rokade.game.model.values import fields_of
from rokade.game.unplayed import Unplayed
from rokade.notation.patterns import expanded, pattern
from rokade.pgn.tag_text import tag_section_end
from rokade.reading.game_reader import GameReader
from rokade.replay.replayer import Replayer

DATE_TAGS = ("date", "utcdate", "eventdate", "event_date")
_TAG_PARTS = r'(\[\s*(<pgn.TAG_NAME>)\s*")(<pgn.TAG_VALUE>?|[^\n]*?)("\s*\])'
_BEGINS_WITH_TAG = r"^\s*\[<pgn.TAG_NAME>\s[^\n]*\]"
_RATING = r"^(?:(\d)[.,' \x{a0}\x{202f}]?)?(\d{3})(?:[.,]0+)?$"
_MORE_THAN_A_GAME = r"(?:^|[-–:\s])(?:[3-9]|[1-9](?:\d|½|[.,]5))"  # points on either side
_LOST = f" {{{Unplayed('not-kept').comment()}}}"
# The columns of our own table may know these from other tags or from the moves.
_DERIVED = ("Date", "UTCDate", "UTCTime", "Result")


def _column_tags(
    batch: pa.RecordBatch, header: Header, is_day_first: bool | None
) -> dict[str, Texts]:
    """Null where a row has none."""
    tags = {}
    for tag, name in header.tags.items():
        if not has_cells(column := batch[name]):
            continue
        tags[tag] = texts = cell_texts(column)
        if tag.lower() in DATE_TAGS and not pa.types.is_date(column.type):
            unit = epoch_unit(texts.drop_null()[:101].to_pylist())
            tags[tag] = converted(
                texts, partial(pgn_date, is_day_first=is_day_first, per_second=unit)
            )
        elif tag in ("WhiteElo", "BlackElo") and is_text(column):
            tags[tag] = pc.replace_substring_regex(texts, _RATING, r"\1\2")
        elif tag == "ECO" and (is_address := pc.starts_with(texts, "http")).true_count:
            tags |= {
                tag: pc.if_else(is_address, None, texts),
                "ECOUrl": pc.if_else(is_address, texts, None),
            }
    return tags


def _result_by_name(tags: dict[str, Texts], columns: dict[str, pa.Array]) -> dict[str, Texts]:
    """A column of winners may name the player, and not the colour."""
    if (
        "winner" not in columns
        or not has_cells(columns["winner"])
        or not {"White", "Black"} <= set(tags)
    ):
        return {}
    white, black = (
        pc.equal(cell_texts(columns["winner"]), tags[side]) for side in ("White", "Black")
    )
    return {"Result": pc.if_else(pc.xor(white, black), pc.if_else(white, "1-0", "0-1"), None)}


def _filled_in(tags: dict[str, Texts], more: dict[str, Texts]) -> dict[str, Texts]:
    return tags | {
        tag: pc.coalesce(tags[tag], texts) if tag in tags else texts for tag, texts in more.items()
    }


def _move_final_positions(tags: dict[str, Texts], moves: Texts) -> None:
    """A column called fen may hold the position that the moves lead to from the usual start."""
    rows = pc.and_(tags["FEN"].is_valid(), moves.is_valid())
    if not rows.true_count:
        return
    nothing = pa.nulls(rows.true_count, pa.string())
    text, places = lay_out({"Event": nothing}, nothing, moves.filter(rows), nothing)
    batch = GameReader(prose=False).read(Block(text, places.ends[-1], rows=places))
    Replayer().run(batch)
    is_final = [
        game["plies"] > 0 and (game["final_fen"] or "").split()[:1] == fen.split()[:1]
        for game, fen in zip(fields_of(batch), tags["FEN"].filter(rows).to_pylist(), strict=True)
    ]
    mask = pc.replace_with_mask(rows, rows, pa.array(is_final))
    tags["CurrentPosition"] = pc.if_else(mask, tags["FEN"], tags.get("CurrentPosition"))
    tags["FEN"] = pc.if_else(mask, None, tags["FEN"])


def _with_tags_replaced(text: str, tags: dict[str, str | None], is_own: bool) -> str:
    """A column wins over the text's own tag. Only an empty column of plain text empties its tag."""
    wanted = {name.lower(): (name, value) for name, value in tags.items()}
    unseen = dict(wanted)

    def replace(found: re.Match[str]) -> str:
        name, value = wanted.get(found[2].lower(), ("", found[3]))
        unseen.pop(name.lower(), None)
        if value is None:
            value = found[3] if name in _DERIVED else "?"
        return found[1] + value + found[4]

    # Below added tags, a remark such as [Diagram 1] would be read as a faulty tag.
    end = tag_section_end(text) or text.index("]") + 1
    section = pattern(_TAG_PARTS).sub(replace, text[:end])
    added = [
        f'\n[{name} "{value}"]'
        for name, value in unseen.values()
        if value and not (is_own and name in _DERIVED) and f"[{name} " not in section
    ]
    return section + "".join(added) + text[end:]


def _retagged(texts: Texts, tags: dict[str, Texts], rows: pa.Array, is_own: bool) -> Texts:
    """In our own table, an empty cell takes its tag away."""
    cells = (values.filter(rows).to_pylist() for values in (texts, *map(escaped, tags.values())))
    replaced = [
        _with_tags_replaced(
            text,
            {name: value for name, value in zip(tags, row, strict=True) if value or is_own},
            is_own,
        )
        for text, *row in zip(*cells, strict=True)
    ]
    return pa.array(replaced, pa.string())


def _first_of(names: list[str], columns: dict[str, pa.Array], header: Header, rows: int) -> Texts:
    texts = pa.nulls(rows, pa.string())
    for name in names:
        if texts.null_count == rows:
            texts = movetext(name, columns, header.site)
        elif (texts := null_if_empty(texts)).null_count:
            lacking = texts.is_null()
            others = {key: column.filter(lacking) for key, column in columns.items()}
            texts = pc.replace_with_mask(texts, lacking, movetext(name, others, header.site))
    return texts


def _bare_moves(names: list[str], columns: dict[str, pa.Array], header: Header, rows: int) -> Texts:
    moves = _first_of(names, columns, header, rows)
    if (decoded := header.site.first_of(header.site.moves, columns)) is not None:
        moves = pc.coalesce(moves, decoded)
    if header.site.is_own and "valid" in columns:
        valid = pc.utf8_lower(cell_texts(columns["valid"]))
        is_lost = pc.invert(pc.is_in(valid, pa.array(["true", "1"])))
        # An empty cell says that the variant is unknown, or else that the row was added by hand.
        has_variant = columns["variant"].is_valid() if "variant" in columns else False
        is_lost = pc.and_(is_lost, pc.or_(valid.is_valid(), has_variant))
        moves = pc.if_else(is_lost, concatenated(moves, _LOST), moves)
    return moves


def _is_game(moves: Texts, tags: dict[str, Texts]) -> pa.Array:
    """A row without moves is one if it has two players, a result or a position."""
    nothing = pa.nulls(len(moves), pa.string())
    white, black, fen, result = (
        tags.get(tag, nothing) for tag in ("White", "Black", "FEN", "Result")
    )
    has_result = pc.match_substring_regex(result, r"^\S+\s?[-–:]\s?\S+$|^\*$").fill_null(False)
    is_total = pc.match_substring_regex(result, _MORE_THAN_A_GAME).fill_null(False)
    has_text = pc.coalesce(null_if_empty(moves), fen, joined(white, black)).is_valid()
    return pc.or_(has_text, pc.and_not(has_result, is_total))


def _moves_of(
    columns: dict[str, pa.Array], batch: pa.RecordBatch, header: Header
) -> tuple[Texts, Texts, bool]:
    """Returns the rows' own text, their moves in any form, and whether some column lists moves."""
    listed = [name for name in header.moves if is_list(batch[name]) or name.startswith("moves_")]
    texts = [name for name in header.moves if name not in listed]
    moves = game_texts = _first_of(texts, columns, header, batch.num_rows)
    if listed or header.site.moves:
        moves = pc.coalesce(
            null_if_empty(game_texts), _bare_moves(listed, columns, header, batch.num_rows)
        )
    return game_texts, moves, bool(listed)


def laid_out(
    batch: pa.RecordBatch, header: Header, is_day_first: bool | None, points: Points
) -> Block | None:
    """Returns None if no row is a game."""
    site, rows = header.site, batch.num_rows
    nothing = pa.nulls(rows, pa.string())
    columns = {key_of(name): batch[name] for name in reversed(batch.schema.names)}
    named = _column_tags(batch, header, is_day_first)
    tags = _filled_in(named, site.derived_tags(columns))
    tags = _filled_in(tags, _result_by_name(tags, columns))
    results = tags.get("Result", nothing)
    others = merge_tag_map(batch, tags) if site.is_own and "tags" in batch.schema.names else nothing

    game_texts, moves, is_listed = _moves_of(columns, batch, header)
    if BROKEN_ROW in batch.schema.names:
        game_texts = pc.coalesce(batch[BROKEN_ROW], game_texts)
    if key_of(header.tags.get("FEN", "")) == "fen" and "FEN" in named:
        _move_final_positions(tags, moves)
    is_game = _is_game(moves, tags)
    if site.is_own and "game" in columns:
        is_game = pc.or_(is_game, columns["game"].is_valid())
    if "Result" in named and not (site.is_own or header.is_one_players):
        tags["Result"] = results = points.results(results, is_game)
    if is_listed:
        moves = pc.coalesce(null_if_empty(game_texts), concatenated(moves, joined(" ", results)))

    wholes = nothing
    # pyarrow's RE2 knows no possessive quantifiers.
    has_tags = pc.match_substring_regex(game_texts, expanded(_BEGINS_WITH_TAG).replace("}+", "}"))
    if has_tags.true_count:
        has_tags = has_tags.fill_null(False)
        winning = tags if site.is_own else {tag: tags[tag] for tag in named}
        wholes = pc.replace_with_mask(
            nothing, has_tags, _retagged(game_texts, winning, has_tags, site.is_own)
        )
    # An empty name must not be filled in again from a title in the text.
    for name in {"White", "Black"} & set(tags) if site.is_own else ():
        tags[name] = pc.if_else(game_texts.is_valid(), tags[name].fill_null("?"), tags[name])
    return _block({"Event": nothing} | tags, [others, moves, wholes], is_game)


def _block(tags: dict[str, Texts], texts: list[Texts], is_game: pa.Array) -> Block | None:
    if (rows := pc.or_(is_game, texts[-1].is_valid())).false_count:
        tags = {tag: values.filter(rows) for tag, values in tags.items()}
        texts = [column.filter(rows) for column in texts]
    if not len(texts[0]):
        return None
    text, places = lay_out(tags, *texts)
    return Block(text, places.ends[-1], rows=places)
