import copy
import dataclasses
import io
import pickle
import random
from functools import partial

import chess.pgn
import pytest
from hypothesis import given

import oracle
import rokade
from helpers import CLUB, FAULTS, games_of, translated


def ours(line):
    return [
        (
            move.uci,
            [" ".join(text.split()) for text in move.comments],
            set(move.nags),
            [*map(ours, move.variations)],
        )
        for move in line
    ]


def theirs(first, with_siblings=True):
    if first is None:
        return []
    siblings = first.parent.variations[1:] if with_siblings else []
    node = (
        first.uci(),
        [" ".join(text.split()) for text in first.comments],
        first.nags,
        [theirs(other, False) for other in siblings],
    )
    return [node, *theirs(first.next())]


def read_back(game):
    return theirs(chess.pgn.read_game(io.StringIO(game.pgn())).next())


def movetext_of(game, **options):
    return " ".join(game.pgn(**options).split("\n\n")[1].split())


@given(oracle.SEEDS)
def test_the_tree_is_that_of_the_oracle(seed):
    known = oracle.random_game(seed, annotate=True, most_plies=60)
    game = rokade.parse(str(known))
    assert ours(game.moves) == theirs(known.next())
    assert game.pgn("nl") == translated(str(known), to="nl")


@given(oracle.SEEDS)
def test_edits_are_written(seed):
    dice = random.Random(seed)
    game = rokade.parse("1. e4 e5 2. Nf3 (2. f4 exf4) Nc6 *")
    for step in range(12):
        ply = dice.randrange(len(game.moves))
        move = game.moves[ply]
        match dice.randrange(5):
            case 0:
                move.add_variation(dice.choice(game.board(ply).legal_moves()))
            case 1 if game.board().legal_moves():
                game.moves.add(dice.choice(game.board().legal_moves("uci")))
            case 2 if move.variations:
                chosen = dice.choice(move.variations)
                first = chosen[0]
                game.promote(chosen)
                assert game.moves[ply] is first and first.variations
            case 3 if move.variations:
                game.remove(dice.choice([move.variations[0], move.variations[0][-1]]))
            case _:
                move.comments.append(f"step {step}")
                move.nags[:] = [dice.randrange(1, 7)]
    assert read_back(game) == ours(game.moves) == ours(rokade.parse(game.pgn("nl")).moves)


@given(oracle.SEEDS)
def test_the_fields_follow_an_edit_and_its_inverse_undoes_it(seed):
    def fields(game):
        return {
            name: getattr(game, name)
            for name in ("san", "uci", "plies", "final_fen", "result", "ending", "valid")
        }

    dice = random.Random(seed)
    game = rokade.parse(str(oracle.random_game(seed, annotate=True, most_plies=30)))
    before, undoing = (game.pgn(), fields(game)), []
    for _ in range(6 if game.moves else 0):
        ply = dice.randrange(len(game.moves))
        move = game.moves[ply]
        match dice.randrange(4):
            case 0:
                line = move.add_variation(
                    "{also playable is} " + dice.choice(game.board(ply).legal_moves())
                )
                undoing.append(lambda move=move: game.remove(move.variations[-1]))
            case 1 if move.variations:
                place = dice.randrange(len(move.variations))
                game.promote(line := move.variations[place])
                undoing.append(
                    lambda line=line, place=place: game.promote(line[0].variations[place])
                )
            case 2 if legal := game.board().legal_moves():
                game.moves.add(dice.choice(legal))
                undoing.append(partial(game.remove, game.moves[-1]))
            case _:
                undoing.append(partial(game.tags.update, Result=game.tags["Result"]))
                game.tags["Result"] = dice.choice(["1-0", "1/2-1/2"])
        assert fields(game) == fields(rokade.parse(game.pgn()))
    for undo in reversed(undoing):
        undo()
    assert (game.pgn(), fields(game)) == before


def test_a_move_cannot_be_renamed():
    game = rokade.parse("1. f3 e5 2. g4")
    with pytest.raises(AttributeError, match="cannot be changed"):
        game.moves[0].san = "Bc4"
    game.moves.add("Dh4")
    assert (game.result, game.ending) == ("0-1", "checkmate")


def test_text_in_an_edit_stays_text():
    game = rokade.parse("1. e4 e5 1-0")
    game.tags.update(White='a"]\n[Black "b\\', Result="0-1")
    game.moves.comments.append("} 1. d4 {")
    game.moves[0].comments.append('x\n\n[Event "y"]')
    again = rokade.parse(game.pgn())
    assert (again.san, again.result, again.tags["White"]) == (
        ["e4", "e5"],
        "0-1",
        'a"] [Black "b\\',
    )
    game.tags['a "b'] = "c"
    with pytest.raises(ValueError, match="name of a tag"):
        game.pgn()


def test_what_is_not_legal_is_refused():
    game = rokade.parse("1. e4 e5 2. Nf3 *")
    for text, complaint in [
        ("Pc6 3. Lb6", "cannot reach"),
        ("zomaar", "zomaar|comment"),
        ("", "no move"),
    ]:
        with pytest.raises(ValueError, match=complaint):
            game.moves.add(text)
    assert len(game.moves) == 3
    del game.moves[0]
    with pytest.raises(ValueError, match="cannot be played"):
        game.pgn()


def test_an_invalid_game_keeps_its_unread_text():
    game = rokade.parse("1. e4 (1. d5 d4) e5 2. Lc9 Pf6 {goed} 1-0")
    game.moves[0].nags.append(1)
    assert movetext_of(game, strip="comments") == (
        '1. e4 $1 {([%unplayed "illegal",nl] 1. d5 d4)} 1... e5 '
        '{[%unplayed "unknown-word",nl] 2. Lc9 Pf6 ❴goed❵} 1-0'
    )
    assert game.moves.unread == "Lc9 Pf6 {goed}"


def test_a_game_in_another_variant_takes_new_tags():
    game = rokade.parse('[White "a"]\n[Variant "Bughouse"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 *')
    game.tags["White"] = "b"
    assert game.pgn() == '[White "b"]\n[Variant "Bughouse"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 *\n\n'


def test_clocks_and_evaluations():
    first, second = rokade.parse(
        "{[%evp 0,2,10,20,30]} 1. e4 {[%clk 0:01:00] [%eval #3]} e5 *"
    ).moves
    assert (first.clock_ms, first.eval_cp, first.eval_mate) == (60_000, None, 3)
    assert (second.clock_ms, second.eval_cp) == (None, 30)


def test_write_gives_what_translate_gives(run):
    assert rokade.write(rokade.read([CLUB, FAULTS]), "out.pgn", "nl") == 8
    with open("out.pgn", "rb") as file:
        assert file.read() == run("translate", "--to", "nl", CLUB, FAULTS).stdout_bytes


def test_a_game_is_still_a_value():
    (game,) = games_of("1. e4 {é} e5 *".encode("cp1252"))
    game.moves[1].comments.append("new")
    assert list(dataclasses.asdict(game))[-3:] == ["tags", "san", "uci"]
    for other in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        other.moves.add("Nf3")
        assert (other.plies - game.plies, movetext_of(other)) == (
            1,
            "1. e4 {é} 1... e5 {new} 2. Nf3 *",
        )
    assert "{é}" in dataclasses.replace(game, tags={}).pgn()
    assert movetext_of(rokade.Game(**dataclasses.asdict(game))) == "1. e4 e5 *"


def test_the_board_of_a_game_has_its_history():
    game = rokade.parse("1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8")
    board = game.board(7)
    assert (board.push("Ng8"), board.ending, board.pop(), board.pop()) == (
        "Ng8",
        "threefold_repetition",
        "Ng8",
        "Ng1",
    )
    with pytest.raises(ValueError, match="no ply 9"):
        game.board(9)


def test_a_game_reads_the_same_without_its_surroundings():
    text = 'Eerder zag men hier\n1. Pf3 en meer van dat soort zetten.\n[FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"]\n\n1. Ta3 Kd7 *\n\n[Event "'
    games = games_of(text)
    assert "".join(game.pgn() for game in games) == translated(text)
    assert [[move.san for move in game.moves] for game in games] == [game.san for game in games]


@pytest.mark.parametrize("value", ['a "b" \\', "two\nlines", 7])
def test_a_changed_tag_is_written_as_after_a_changed_move(value):
    text = '[Event "a"]\n[Annotator "b"]\n\n1. e4 {goed} e5 (1... c5 $1) 2. Pf3 1-0'
    retagged, edited = rokade.parse(text), rokade.parse(text)
    edited.moves.add("Pc6")
    for game in (retagged, edited):
        game.tags["Event"] = game.tags["Board"] = value
        del game.tags["Annotator"]
    assert retagged.pgn() == edited.pgn().replace(" Nc6", "")
