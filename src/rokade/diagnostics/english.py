"""The English messages. Every other catalogue has the same keys and fields."""

MESSAGES = {
    # Words
    "and": "and",
    "or": "or",
    "thousands": ",",
    "white": "White",
    "black": "Black",
    "pawn": "pawn",
    "knight": "knight",
    "bishop": "bishop",
    "rook": "rook",
    "queen": "queen",
    "king": "king",
    "piece": "piece",
    "the-pawn-on": "the pawn on {square}",
    "the-knight-on": "the knight on {square}",
    "the-bishop-on": "the bishop on {square}",
    "the-rook-on": "the rook on {square}",
    "the-queen-on": "the queen on {square}",
    "the-king-on": "the king on {square}",
    "on-square": " on {place}",
    "on-file": " on the {place}-file",
    "on-rank": " on rank {place}",
    "checkmate": "checkmate",
    "stalemate": "stalemate",
    "insufficient_material": "insufficient material",
    "dead_position": "a dead position",
    "fivefold_repetition": "fivefold repetition",
    "seventy_five_moves": "the seventy-five-move rule",
    "threefold_repetition": "threefold repetition",
    "fifty_moves": "the fifty-move rule",
    # Illegal moves
    "game-over": "the game has already ended in {ending}",
    "no-such-piece": "{side} has no {piece}{where}",
    "no-pawn-for": "no pawn can reach {target}",
    "no-pawn-move": "a pawn does not capture along its own file",
    "cannot-reach": "{pieces} cannot reach {target}",
    "none-can-reach": "{pieces} cannot reach {target}",
    "own-piece": "{target} is occupied by {side}'s own {piece}",
    "no-such-capture": "no {piece} of {side} can capture a {victim}",
    "path-blocked": "{placed} cannot get to {target}: {blocker} is in the way",
    "nothing-to-capture": "there is nothing on {target} for {placed} to capture",
    "nothing-on-file": "there is nothing on the {file}-file for {placed} to capture",
    "en-passant-expired": "{victim} can be captured en passant only straight after a double step",
    "pinned": "{placed} is pinned to the king by {attacker}",
    "in-check": "the king is in check from {attackers}, and this move does not end it",
    "king-attacked": "the king would be in check on {target} from {attackers}",
    "promotion-missing": "a pawn that reaches {target} must promote; say to which piece",
    "promotion-piece": "a pawn promotes to a queen, rook, bishop or knight, not to a {piece}",
    "promotion-place": "only a pawn that reaches the last rank promotes",
    "castle-no-right": "{side} has no right to castle on this side in the start position",
    "castle-king-moved": "castling is no longer allowed: the king has moved",
    "castle-rook-moved": "castling is no longer allowed: that rook has moved or been captured",
    "castle-in-check": "the king may not castle while in check from {pieces}",
    "castle-blocked": "castling is blocked by {pieces}",
    "castle-through-check": "to castle, the king would cross a square attacked by {pieces}",
    "castle-into-check": "after castling, the king would be in check from {pieces}",
    "kings-in-centre": (
        "this is no move: an electronic board records the kings being put in the centre to show"
        " the result; repair drops it"
    ),
    "several-pieces": "this could be {readings}",
    "several-languages": (
        "the game is legal in {first} and in {second}, with different moves; choose with --from"
    ),
    "several-letterings": "this is a different move in different languages; name the language",
    "main-line": (
        "a null move is no move of chess; --allow-null-moves accepts it in the main line"
    ),
    "two-languages": (
        "{token} is {foreign}, but {other} is {native}; a game takes the letters of one language"
    ),
    "no-one-language": (
        "{token} has a letter of {foreign}, but the rest of the game does not fit that language"
    ),
    "foreign-letter": "{letter} is no piece in {language}, whose letters are {letters}",
    # Start positions
    "fen-board": "the FEN's board is not eight ranks of eight squares",
    "fen-missing": "this Chess960 game has no FEN to say how the pieces stood",
    "fen-turn": "the FEN does not say with w or b who is to move",
    "fen-counters": "the FEN does not end in two move counters",
    "fen-kings": "the FEN must give each side exactly one king",
    "fen-pawn-rank": "the FEN has a pawn on the first or last rank",
    "fen-too-many-pieces": "the FEN gives a side more than eight pawns or sixteen pieces",
    "fen-castling": "the FEN gives a castling right whose king or rook is not in place",
    "fen-en-passant": "the FEN has an en passant square that no pawn can just have passed",
    "fen-waiting-side-in-check": "in the FEN, the side that is not to move is in check",
    "fen-impossible-check": "the FEN has a check that no single move can have given",
    # Text that cannot be read
    "unknown-word": (
        "this is not a move; expected a move such as {example}, a move number, a {{comment}} or a"
        " result"
    ),
    "numeric-notation": "this is ICCF numeric notation; only algebraic notation is read",
    "descriptive-notation": "this is descriptive notation; only algebraic notation is read",
    "cyrillic-notation": (
        "this move has Cyrillic letters; only Latin letters and figurines are read"
    ),
    "bad-tag": 'expected a tag, written as [Name "value"]',
    "not-json": "this row is not one whole JSON object; name a file .json if objects span lines",
    "stray-bracket": "this bracket closes nothing; expected a move or a result",
    "variation-without-move": "a variation must come after the move that it replaces",
    "moves-after-result": "the game has already been given its result; expected a new game",
    "no-start-position": (
        "these moves start from a position that the text does not give; add a FEN or a list of "
        "pieces above them"
    ),
    "unclosed-comment": "this comment is never closed; expected }} before the game ends",
    "unclosed-variation": "this bracket is not closed before the game ends",
    "game-size": "the game is larger than the limit of {limit} bytes",
    "variation-depth": "variations are nested deeper than the limit of {limit}",
    "word-length": "a word is longer than the limit of {limit} characters",
    "spellings": "the game has more than the limit of {limit} differently written moves",
    "loose-words": "the game is not well-formed PGN and has more than the limit of {limit} words",
    "diagnostics": "the game has more than the limit of {limit} faults; the rest is not checked",
    # Warnings
    "no-check": "marked as check, but it gives none",
    "no-mate": "marked as mate, but it is not",
    "no-mate-or-double-check": "marked ++, but it is neither mate nor double check",
    "no-capture": "marked as a capture, but it captures nothing",
    "no-en-passant": "marked as en passant, but it is not",
    "other-piece": "it captures a {piece}, not the piece that is named",
    "out-of-step": "this move is numbered {number}; a move may be missing or doubled",
    "other-ending": "the result is {result}, but the game ends in {ending}",
    "no-stalemate": "the game is said to end in stalemate, but it does not",
    "other-tag": "the moves end in {result}, but the Result tag says {other}",
    "other-words": "the result is {result}, but the closing words mean {other}",
    "play-after-draw": "the game was already drawn by {ending}",
    "win-without-material": (
        "{side} wins on time but cannot mate by any series of moves, so it is a draw (FIDE Laws"
        " 6.9)"
    ),
    "by-resignation": (
        "{side} wins but cannot mate by any series of moves, so a resignation is a draw (FIDE "
        "Laws 5.1.2)"
    ),
    "draw-with-material": (
        "drawn on time, but {side} wins, since a mate is still possible: {moves} (FIDE Laws 6.9)"
    ),
    "no-repetition": (
        "drawn by repetition, but the position has not occurred three times, and no move would "
        "make it so (FIDE Laws 9.2)"
    ),
    "no-fifty-moves": (
        "drawn by the fifty-move rule, but only {plies} of 100 half-moves had no capture or "
        "pawn move (FIDE Laws 9.3)"
    ),
    "unsupported-variant": "the variant {token} is not supported, so the moves are not checked",
    "lower-case-piece": "read as a {piece}'s move; piece letters are written in capitals",
    "brace-in-comment": (
        "a comment holds a second {{; if the first was not closed, moves are hidden in it"
    ),
    "duplicate-tag": "this tag occurs again with another value; the later one counts",
    "lone-letter": "{token} is read as an annotation, and not as the piece of the move after it",
    "castling-rights": (
        "the FEN gives a castling right whose king or rook is not in place; it is dropped"
    ),
    "prose": "this game was read out of running text; check its main line",
    "other-move": "this is read as a note, but it may be the move that was played",
    "earlier-end": "this is read as played, but the game may have ended before it",
    "later-end": "the game is read as ending here, but moves of the next one may belong to it",
    "stray-text": "this text is kept as a comment; any moves in it are not checked",
    "ambiguous-date": (
        "{token} could be day-month or month-day, so only its year is used; write YYYY.MM.DD"
    ),
    "missing-tag": "the {tag} tag of the Seven Tag Roster is missing",
    "missing-result": "the moves do not end in a result",
    "not-canonical": "the standard spelling is {canonical}",
    # Reports
    "error": "error",
    "warning": "warning",
    "game": "game {game}",
    "did-you-mean": "did you mean {moves}?",
    "games": "{count} game|{count} games",
    "valid": "{count} valid",
    "invalid": "{count} invalid",
    "unsupported": "{count} in an unsupported variant",
    "written": "{count} written",
    "filtered": "{count} filtered out",
    "duplicates": "{count} duplicate|{count} duplicates",
    "skipped": "{count} skipped as invalid",
    "repaired": "{count} repaired",
    "errors": "Errors",
    "warnings": "Warnings",
    "endings": "Endings",
    "no-ending": "none on the board",
    "report-title": "Rokade report",
    "faults": "Faults",
    "no-faults": "No faults were found.",
    "faults-left-out": "{count} more is not shown.|{count} more are not shown.",
    "stopped": "Stopped at an invalid game, as --invalid fail asks.",
    # Files
    "no-games": "no games found",
    "cannot-read": "cannot be read",
    "cannot-write": "cannot be written",
    "damaged": "is cut off or damaged; any games after that point are missing",
    "mixed-encodings": (
        "changes its encoding midway, as joined files do; any games after that point are missing"
    ),
    "unknown-packing": "is packed by a method that Rokade cannot unpack; unpack it first",
    "encrypted": "is encrypted; unpack it first",
    "nested-archive": "lies too deep within other archives; unpack it first",
    "no-workers": "the Dask scheduler at {address} has no workers; waiting for one",
    "document-size": (
        "is larger than the limit for a web page or Word file; split it, or save it as plain text"
    ),
    "not-word": "is not a Word file (.docx) that can be opened",
    "not-games-table": "has no column of moves; name one of its columns with --moves-column",
    "long-row": "has a row with more cells than the header, so its columns may be out of place",
    "not-text": "is not a text file; save or export it as PGN or plain text first",
    # Positions and repairs
    "start-position": "start position",
    "after-move": "after {move} (ply {ply} of {plies})",
    "material": "Material: White {white}, Black {black}",
    "status": "Status: {status}",
    "to-move": "{side} to move",
    "to-move-in-check": "{side} to move, in check",
    "occurred-once": "Occurred: once",
    "occurred": "Occurred: {count} times ({moves})",
    "after": "after {move}",
    "at-start": "at the start",
    "towards-fifty": "Towards fifty moves: {count} of 100 half-moves",
    "claims": "Draw claims: {claims}",
    "no-claims": "none",
    "claim-now": "{claim} now",
    "claim-after": "{claim} with {moves}",
    "can-mate-yes": "{side} can still mate",
    "can-mate-no": "{side} cannot mate",
    "can-mate-unknown": "{side}: no mate was found, and none was ruled out",
    "no-proposal": "no repair found",
    "was-played": "{move} was played",
    "is-a-note": "{move} is a note",
    "said-1-0": "White wins",
    "said-0-1": "Black wins",
    "said-1/2-1/2": "Drawn",
    "said-*": "No result is given",
    "timeout_vs_insufficient_material": "a flag fall against a side that could not mate",
    "timeout": "a flag fall",
    "adjudication": "adjudication",
    "agreement": "agreement",
    "said-by": "{result} by {cause}.",
    "said-on-board": "On the board: {ending}.",
    "tied": "the best proposals tie; this one is left for you",
    "edit-replace": "{number} {written} -> {proposed}",
    "edit-insert": "{number} insert {proposed}",
    "edit-delete": "{number} delete {written}",
    "note-replace": "repaired: was {written}",
    "note-insert": "repaired: this move was left out",
    "note-delete": "repaired: removed {written}",
}
