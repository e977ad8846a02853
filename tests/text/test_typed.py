import pytest

import rokade
from helpers import codes, games_of, movetext, translated

SPANISH = "1. e4 e5 2. Nf3 Nc6 3. Bb5"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("1.e4-e5 2.Pf3-Pc6 3.Lb5", f"{SPANISH} *"),
        ("1. e4 - e5; 2. Pf3 - Pc6; 3. Lb5 opgegeven", f"{SPANISH} 1-0"),
        ("1.e4 e52.Pf3 Pc63.Lb5 0:1", f"{SPANISH} 0-1"),
        ("> 1. e4 e5\n> 2. Pf3 Pc6\n> 3. Lb5 (zwart geeft op)", f"{SPANISH} 1-0"),
        (
            "| 1 | e4 | e5 |\n|---|---|---|\n| 2 | Pf3 | Pc6 |\n| 3 | Lb5 | ½-½ |",
            f"{SPANISH} 1/2-1/2",
        ),
        ("**1. e4 e5 2. Pf3** 2. - Pc6 3. Lb5 en zwart gaf op, 1-0", f"{SPANISH} 1-0"),
        ("1. e4 e5 2. Pf3 Pc6 3. Lb5\nRemise overeengekomen.", f"{SPANISH} 1/2-1/2"),
        (
            "1. e4 e5 2. Pf3 Pc6 3. Lb5 a6 4. Lb5xPc6 d7 x c6 5. 0 - 0",
            f"{SPANISH} a6 4. Bxc6 dxc6 5. O-O *",
        ),
        (
            "1. e4 += e5 ∞ 2. Pf3± Pc6 -/+ 3. Lb5 +– (=)",
            "1. e4 $14 e5 $13 2. Nf3 $16 Nc6 $17 3. Bb5 $18 {(=)} *",
        ),
        ("1. e4 e5 ; rustig\n2. Pf3 ; Pc6", "1. e4 e5 { rustig} 2. Nf3 Nc6 *"),
        ("1. e4 e5 [1... c5 2. Pf3; 1... e6] 2. f4", "1. e4 e5 (1... c5 2. Nf3) (1... e6) 2. f4 *"),
        ("1 e4 e5\n2 Pf3 Pc6\n3 Lb5 a6\n4 0-1", f"{SPANISH} a6 0-1"),
        ("01. e4 e5 02. Pf3 Pc6 03. Lb5", f"{SPANISH} *"),
        ("001 e4 e5\n002 Pf3 Pc6\n003 Lb5", f"{SPANISH} *"),
        (f"{SPANISH} en zwart gaf zich gewonnen.", f"{SPANISH} 1-0"),
        (f"{SPANISH} Zwart overschreed de tijd.", f"{SPANISH} 1-0"),
        (f"{SPANISH}\nBlack wins by resignation", f"{SPANISH} 0-1"),
        (
            "1. Pf3 Pf6 2. Pg1 Pg8 3. Pf3 Pf6 4. Pg1 Pg8 remise door herhaling van zetten",
            "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 1/2-1/2",
        ),
        (f"{SPANISH}\nRemise op voorstel van wit.", f"{SPANISH} 1/2-1/2"),
        (f"{SPANISH} Draw by perpetual check", f"{SPANISH} 1/2-1/2"),
        ("1. f3 e5 2. g4 Dh4 en wit staat mat.", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. f3 e5 2. g4 Dh4mat", "1. f3 e5 2. g4 Qh4# 0-1"),
        ("1. e4 d5 2. Lb5 schaak c6", "1. e4 d5 2. Bb5+ c6 *"),
        ("1. e4 d5 2. Bb5 ch c6", "1. e4 d5 2. Bb5+ c6 *"),
        ("d4,e5; de,d6; e3", "1. d4 e5 2. dxe5 d6 3. e3 *"),
        ("e4 e5; de e5-pion hangt\nPf3", "1. e4 e5 { de e5-pion hangt} 2. Nf3 *"),
        ("e4 e5; (sterk) Pf3 Pc6", "1. e4 e5 {sterk} 2. Nf3 Nc6 *"),
        ("e4 e5 (een heel gewone zet)\nPf3", "1. e4 e5 {een heel gewone zet} 2. Nf3 *"),
        ("1) e4 e5 (een heel gewone zet)", "1. e4 e5 {een heel gewone zet} *"),
        ("1. e4 e5 2. P f3 P c6 3. L b5", f"{SPANISH} *"),
        ("1. e4 e5 2. N f3 N c6 3. B b5", f"{SPANISH} *"),
        (f"{SPANISH} a6 4. BxN bxc6 5. Castles", f"{SPANISH} a6 4. Bxc6 bxc6 5. O-O *"),
        (
            "1. e4 e5 2. Pf3 Pc6 3. Lb5 a6 4. LxP dxc6 5. Pxp",
            f"{SPANISH} a6 4. Bxc6 dxc6 5. Nxe5 *",
        ),
        ("1. e4 e5 2. Nf3N h5N", "1. e4 e5 2. Nf3 $146 h5 $146 *"),
        (f"{SPANISH} a6 4.", f"{SPANISH} a6 *"),
        (f"{SPANISH} rem.", f"{SPANISH} 1/2-1/2"),
        (f"{SPANISH} en zwart ging door zijn vlag", f"{SPANISH} 1-0"),
    ],
)
def test_same_as_the_clean_form(typed, clean):
    assert rokade.parse(typed).diagnostics == []
    assert movetext(typed) == clean


@pytest.mark.parametrize(
    "figure", ["4:00", "0:00", "1:30:00", "4.00", "4,00", "0.00", "+1.00", "-0.35", "1.00/18", "12"]
)
def test_a_time_or_an_evaluation_is_not_castling(figure):
    moves = "1. e4 e5 2. Nf3 Nf6 3. Be2 Be7 4. d3"
    assert rokade.parse(f"{moves} ({figure}) *").diagnostics == []
    assert movetext(f"{moves} ({figure}) *") == f"{moves} {{{figure}}} *"


@pytest.mark.parametrize(
    "promotion", ["c8D", "c8=D", "c8/D", "c8(D)", "c8 = D", "c8 (D)", "c8d", "c7-c8D", "c7c8q"]
)
def test_promotions(promotion):
    assert rokade.parse(f'[FEN "8/2P5/7k/8/8/8/8/K7 w - - 0 1"]\n1. {promotion}').san == ["c8=Q"]


@pytest.mark.parametrize(
    ("text", "plies", "token"),
    [
        ("1. e4 e5\n2. Pf3\nPcó", 3, "Pcó"),
        ("1. e4 e5 2. Lc4 1c5", 3, "1c5"),
        ("1. e4 e5 2. Lc4 66", 3, "66"),
        ("1. e4 e5 2. Lc4 66 1-0", 3, "66"),
        ("1. e4 e5 2. Pf3 (2. Pc3 Pfó) Pc6", 4, "Pfó"),
        ("1. e4 e5 1-0 2. Pf3", 2, "Pf3"),
        ("1. e4 e5 2. Pf3 Pf6 3. Le2 Le7 4:00", 6, "4:00"),
        ("1) e4 e5\n2) Pfe en wit gaf het op", 2, "Pfe"),
        ("1 e4 e5\n2 e234 1-0", 2, "e234"),
        ("e4 e5\nZf3 (=) remise", 2, "Zf3"),
        ("e4 e5; ec 0-1", 2, "ec"),
        ("1. e4 e5 2. Lc4 35.", 3, "35"),
        ("1. e4 e5 2. Lc4 3.", 3, "3"),
        ("1. e2 - e4 e6 - e5", 1, "e6 - e5"),
        ("1. e4 e6 - e5", 1, "e6 - e5"),
        ('[Event "a"]\n\nniets dan tekst *', 0, "niets"),
        ('[Event "a"]\n[FEN\n\n1. e4 *', 0, "[FEN"),
        ("1. e4 e5 ) 2. Pf3", 2, ")"),
    ],
)
def test_no_move_is_passed_over(text, plies, token):
    game = rokade.parse(text)
    assert (game.valid, game.plies, game.diagnostics[0].token) == (False, plies, token)
    assert token in translated(text)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("1. e4: e5", "capture-mark"),
        ("1. e4 N f6", "lone-letter"),
        ("1. e4 (1. d4 is ook goed) e5", "stray-text"),
        ("1. e4 e5 ((1... c5) is scherper hier)", "stray-text"),
        ("1. e4 {open e5 2. Pf3 {dicht} c5", "brace-in-comment"),
        ('[White "a"]\n[White "b"]\n1. e4', "duplicate-tag"),
        ("A - B 1-0\n1. e4 e5 wit geeft op", "result-contradicts-tag"),
        ('[Date "12-10-2024"]\n1. e4', "ambiguous-date"),
        ("1. e4 e5 3. Lb5 a6\n4. Pf3 Pc6", "move-number"),
    ],
)
def test_a_guess_comes_with_a_warning(text, code):
    game = rokade.parse(text)
    assert (game.valid, set(codes(game))) == (True, {code})


@pytest.mark.parametrize(
    ("title", "white", "black"),
    [
        ("Speler A – Speler B", "Speler A", "Speler B"),
        ("Wit: Speler van A (1850)\nZwart: B. Speler-C", "Speler van A", "B. Speler-C"),
        ("**Bord 2: Speler A - Speler B, Utrecht 1998**", "Speler A", "Speler B"),
        ("Speler, A. (2100) - Speler, B. (1990) 1-0", "Speler, A.", "Speler, B."),
    ],
)
def test_players(title, white, black):
    tags = rokade.parse(f"{title}\n1. e4 e5").tags
    assert (tags["White"], tags["Black"]) == (white, black)


@pytest.mark.parametrize(
    "text",
    [
        "A - B\n1. e4 e5\nC - D\n1. d4 d5\n",
        "1. e4 e5\nA - B\n1. d4 d5\nC - D\n",
        "1. e4 e5\nA - B\n\n1. d4 d5\nC - D\n",
        "A - B\n01. e4 e5\nC - D\n01. d4 d5\n",
        "A - B\n\n1) e4 e5\n-----\nC - D\n\n1) d4 d5",
    ],
)
def test_titles_and_captions_go_with_their_game(text):
    assert [(game.tags["White"], game.san[0]) for game in games_of(text)] == [
        ("A", "e4"),
        ("C", "d4"),
    ]


def test_odd_tags():
    text = '[Event "a "b" c"]\n[site "C:\\map\\"]\n[DATE "2024-3-7"]\n[Round 3]\n[White “é”]\n[Result "½"]\n1. e4'
    assert translated(text).splitlines()[:7] == [
        r'[Event "a \"b\" c"]',
        r'[Site "C:\\map\\"]',
        '[Date "2024.03.07"]',
        '[Round "3"]',
        '[White "é"]',
        '[Black "?"]',
        '[Result "1/2-1/2"]',
    ]


@pytest.mark.parametrize(
    "end", ["[", "[Whi", "[White ", '[White "', '[White "Spe', '[White "A"', '[Event "b"]\n[Whi']
)
def test_a_file_that_is_cut_in_a_tag(end):
    assert [game.valid for game in games_of(f'[Event "a"]\n\n1. e4 *\n\n{end}')] == [True, False]


def test_illegal_castling_by_squares_in_chess960():
    game = rokade.parse('[Variant "Chess960"][FEN "1k6/8/8/8/8/8/8/1K2N2R w H - 0 1"] 1. b1h1')
    assert game.diagnostics[0].reason == "castle-blocked"


def test_pairs_with_a_dash_are_two_moves_if_all_numbers_have_one():
    assert rokade.parse("1. e4-e5 2. d4-d6 3. c4-c6 4. a3-a6").plies == 8


def test_a_figure_where_a_move_should_be_is_an_error():
    assert "unreadable" in codes(rokade.parse("1. e4 e5 2. Pf3 Pc6 3. 54 4. d4"))


def test_a_labelled_name_keeps_its_number():
    assert rokade.parse("Wit: Team 2\nZwart: Bos\n1. e4 e5").tags["White"] == "Team 2"


@pytest.mark.parametrize(
    ("text", "is_valid"),
    [
        ("1. e4 e5 2.", True),
        ("1. e4 e5 2. Pf3 2...", True),
        ("1. e4 - e5 2.", True),
        ("1. e4 e5 2. Pf3 3", False),
        ("1. e4 e5 2. Pf3 Pc6 54", False),
    ],
)
def test_only_the_number_of_the_next_move_may_be_left_over(text, is_valid):
    assert rokade.parse(f'[White "Alfa"]\n\n{text} *').valid == is_valid


def test_of_two_tags_with_one_name_the_later_counts_and_the_earlier_is_kept():
    game = rokade.parse('[White "Alfa"]\n[Black "Bravo"]\n[White "Delta"]\n\n1. e4 *')
    assert (game.tags["White"], "Alfa" in game.pgn()) == ("Delta", True)


@pytest.mark.parametrize("name", ["B. de Zwart", "piet99", "speler1234", "Team 2", "Mol (jr.)"])
@pytest.mark.parametrize("between", ["\n", ", "])
def test_a_labelled_name_is_read_whole(name, between):
    tags = rokade.parse(f"Wit: {name}{between}Zwart: {name}\n1. e4 e5").tags
    assert tags["White"] == tags["Black"] == name
