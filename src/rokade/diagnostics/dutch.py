"""The Dutch messages."""

MESSAGES = {
    # Words
    "and": "en",
    "or": "of",
    "thousands": ".",
    "white": "wit",
    "black": "zwart",
    "pawn": "pion",
    "knight": "paard",
    "bishop": "loper",
    "rook": "toren",
    "queen": "dame",
    "king": "koning",
    "piece": "stuk",
    "the-pawn-on": "de pion op {square}",
    "the-knight-on": "het paard op {square}",
    "the-bishop-on": "de loper op {square}",
    "the-rook-on": "de toren op {square}",
    "the-queen-on": "de dame op {square}",
    "the-king-on": "de koning op {square}",
    "on-square": " op {place}",
    "on-file": " op de {place}-lijn",
    "on-rank": " op rij {place}",
    "checkmate": "mat",
    "stalemate": "pat",
    "insufficient_material": "onvoldoende materiaal",
    "dead_position": "een dode stelling",
    "fivefold_repetition": "vijfmaal dezelfde stelling",
    "seventy_five_moves": "de vijfenzeventigzettenregel",
    "threefold_repetition": "driemaal dezelfde stelling",
    "fifty_moves": "de vijftigzettenregel",
    # Illegal moves
    "game-over": "de partij is al afgelopen: het is {ending}",
    "no-such-piece": "{side} heeft geen {piece}{where}",
    "no-pawn-for": "geen pion kan veld {target} bereiken",
    "no-pawn-move": "een pion slaat niet op zijn eigen lijn",
    "cannot-reach": "{pieces} kan veld {target} niet bereiken",
    "none-can-reach": "{pieces} kunnen veld {target} niet bereiken",
    "own-piece": "op {target} staat al een {piece} van {side} zelf",
    "no-such-capture": "geen {piece} van {side} kan een {victim} slaan",
    "path-blocked": "{placed} kan niet naar {target}: {blocker} staat in de weg",
    "nothing-to-capture": "op {target} valt voor {placed} niets te slaan",
    "nothing-on-file": "op de {file}-lijn valt voor {placed} niets te slaan",
    "en-passant-expired": (
        "{victim} mag alleen direct na een dubbele stap en passant worden geslagen"
    ),
    "pinned": "{placed} staat gepend: de koning zou schaak staan door {attacker}",
    "in-check": "de koning staat schaak door {attackers}, en deze zet heft dat niet op",
    "king-attacked": "de koning zou op {target} schaak staan door {attackers}",
    "promotion-missing": (
        "een pion die {target} bereikt moet promoveren; schrijf erbij tot welk stuk"
    ),
    "promotion-piece": "een pion promoveert tot dame, toren, loper of paard, niet tot {piece}",
    "promotion-place": "alleen een pion die de overkant bereikt promoveert",
    "castle-no-right": "{side} heeft in de beginstelling geen recht op deze rokade",
    "castle-king-moved": "de rokade mag niet meer: de koning heeft al gezet",
    "castle-rook-moved": "de rokade mag niet meer: die toren heeft al gezet of is geslagen",
    "castle-in-check": "de rokade mag niet: de koning staat schaak door {pieces}",
    "castle-blocked": "de rokade wordt verhinderd door {pieces}",
    "castle-through-check": (
        "bij de rokade passeert de koning een veld dat wordt aangevallen door {pieces}"
    ),
    "castle-into-check": "na de rokade zou de koning schaak staan door {pieces}",
    "kings-in-centre": (
        "dit is geen zet: een elektronisch bord legt vast dat de koningen in het centrum worden"
        " gezet om de uitslag te melden; repair haalt hem weg"
    ),
    "several-pieces": "dit kan {readings} zijn",
    "several-languages": (
        "de partij klopt in het {first} en in het {second}, met andere zetten; kies met --from"
    ),
    "several-letterings": "dit is in verschillende talen een andere zet; noem de taal",
    "main-line": (
        "een nulzet is geen schaakzet; met --allow-null-moves mag hij in de hoofdvariant"
    ),
    "two-languages": (
        "{token} is {foreign}, maar {other} is {native}; een partij gebruikt de letters van één "
        "taal"
    ),
    "no-one-language": (
        "{token} heeft een letter uit het {foreign}, maar de rest van de partij past niet bij die"
        " taal"
    ),
    "foreign-letter": "{letter} is geen stuk in het {language}; de letters zijn {letters}",
    # Start positions
    "fen-board": "het bord in de FEN bestaat niet uit acht rijen van acht velden",
    "fen-missing": "deze Chess960-partij heeft geen FEN die zegt hoe de stukken stonden",
    "fen-turn": "de FEN zegt niet met w of b wie aan zet is",
    "fen-counters": "de FEN eindigt niet op twee zettentellers",
    "fen-kings": "in de FEN moet elke kleur precies één koning hebben",
    "fen-pawn-rank": "in de FEN staat een pion op de eerste of laatste rij",
    "fen-too-many-pieces": "in de FEN heeft een kleur meer dan acht pionnen of zestien stukken",
    "fen-castling": (
        "de FEN geeft een rokaderecht waarvoor koning of toren niet op zijn plaats staat"
    ),
    "fen-en-passant": "de FEN noemt een en-passantveld dat geen pion net gepasseerd kan zijn",
    "fen-waiting-side-in-check": "in de FEN staat de kleur die niet aan zet is schaak",
    "fen-impossible-check": "de FEN bevat een schaak dat niet met één zet gegeven kan zijn",
    # Text that cannot be read
    "unknown-word": (
        "dit is geen zet; hier hoort een zet als {example}, een zetnummer, {{commentaar}} of een "
        "uitslag"
    ),
    "numeric-notation": (
        "dit is de cijfernotatie van de ICCF; alleen algebraïsche notatie wordt gelezen"
    ),
    "descriptive-notation": (
        "dit is beschrijvende notatie; alleen algebraïsche notatie wordt gelezen"
    ),
    "cyrillic-notation": (
        "deze zet heeft cyrillische letters; alleen Latijnse letters en figuren worden gelezen"
    ),
    "bad-tag": 'hier hoort een tag, geschreven als [Naam "waarde"]',
    "not-json": "deze rij is niet één heel JSON-object; JSON over meer regels moet .json heten",
    "stray-bracket": "dit haakje sluit niets af; hier hoort een zet of een uitslag",
    "variation-without-move": "een variant hoort na de zet die hij vervangt",
    "moves-after-result": "de uitslag is al gegeven; hier hoort een nieuwe partij",
    "no-start-position": (
        "deze zetten beginnen in een stelling die niet in de tekst staat; zet er een FEN of een"
        " lijst van stukken boven"
    ),
    "unclosed-comment": (
        "dit commentaar wordt niet gesloten; er hoort een }} voor het einde van de partij"
    ),
    "unclosed-variation": "dit haakje wordt niet gesloten voor het einde van de partij",
    "game-size": "de partij is groter dan de grens van {limit} bytes",
    "variation-depth": "de varianten gaan dieper dan de grens van {limit}",
    "word-length": "een woord is langer dan de grens van {limit} tekens",
    "spellings": "de partij heeft meer dan de grens van {limit} verschillend geschreven zetten",
    "loose-words": "de partij is geen zuivere PGN en heeft meer dan de grens van {limit} woorden",
    "diagnostics": (
        "de partij heeft meer dan de grens van {limit} fouten; de rest is niet nagekeken"
    ),
    # Warnings
    "no-check": "genoteerd als schaak, maar de zet geeft geen schaak",
    "no-mate": "genoteerd als mat, maar het is geen mat",
    "no-mate-or-double-check": "genoteerd met ++, maar het is geen mat en geen dubbelschaak",
    "no-capture": "genoteerd als slagzet, maar er wordt niets geslagen",
    "no-en-passant": "genoteerd als en passant, maar dat is het niet",
    "other-piece": "de zet slaat een {piece}, niet het genoemde stuk",
    "out-of-step": (
        "deze zet is genummerd als {number}; misschien ontbreekt er een zet of staat er een dubbel"
    ),
    "other-ending": "de uitslag is {result}, maar op het bord is het {ending}",
    "no-stalemate": "er staat pat, maar het is geen pat",
    "other-tag": "na de zetten staat {result}, maar de tag Result zegt {other}",
    "other-words": "de uitslag is {result}, maar de slotwoorden betekenen {other}",
    "play-after-draw": "de partij was al remise door {ending}",
    "win-without-material": (
        "{side} wint op tijd maar kan met geen enkele reeks zetten mat geven, dus het is remise"
        " (FIDE-regels 6.9)"
    ),
    "by-resignation": (
        "{side} wint maar kan met geen enkele reeks zetten mat geven, dus opgeven is remise "
        "(FIDE-regels 5.1.2)"
    ),
    "draw-with-material": (
        "remise na een gevallen vlag, maar {side} wint, want mat is nog mogelijk: {moves} "
        "(FIDE-regels 6.9)"
    ),
    "no-repetition": (
        "remise door zetherhaling, maar de stelling is geen drie keer voorgekomen, ook niet na "
        "de volgende zet (FIDE-regels 9.2)"
    ),
    "no-fifty-moves": (
        "remise door de vijftigzettenregel, maar in slechts {plies} van 100 halve zetten is "
        "niet geslagen en geen pion verzet (FIDE-regels 9.3)"
    ),
    "unsupported-variant": (
        "de variant {token} wordt niet ondersteund; de zetten zijn niet nagekeken"
    ),
    "lower-case-piece": (
        "gelezen als een zet met een {piece}; stukken schrijf je met een hoofdletter"
    ),
    "brace-in-comment": (
        "er staat een tweede {{ in dit commentaar; als de eerste niet gesloten is, zitten er "
        "zetten in"
    ),
    "duplicate-tag": "deze tag komt nog eens voor met een andere waarde; de laatste telt",
    "lone-letter": "{token} is gelezen als annotatie, en niet als het stuk van de zet erna",
    "castling-rights": (
        "de FEN geeft een rokaderecht waarvoor koning of toren niet op zijn plaats staat; dat "
        "recht vervalt"
    ),
    "prose": "deze partij is uit lopende tekst gelezen; kijk de hoofdvariant na",
    "other-move": "dit is als commentaar gelezen, maar kan ook de gespeelde zet zijn",
    "earlier-end": (
        "dit is als gespeelde zet gelezen, maar de partij kan ook ervoor zijn geëindigd"
    ),
    "later-end": "de partij is tot hier gelezen, maar zetten van de volgende kunnen erbij horen",
    "stray-text": "deze tekst blijft staan als commentaar; zetten erin zijn niet nagekeken",
    "ambiguous-date": (
        "{token} kan dag-maand of maand-dag zijn, dus alleen het jaar telt; schrijf JJJJ.MM.DD"
    ),
    "missing-tag": "de verplichte tag {tag} ontbreekt",
    "missing-result": "na de zetten staat geen uitslag",
    "not-canonical": "de standaardschrijfwijze is {canonical}",
    # Reports
    "error": "fout",
    "warning": "waarschuwing",
    "game": "partij {game}",
    "did-you-mean": "bedoel je {moves}?",
    "games": "{count} partij|{count} partijen",
    "valid": "{count} geldig",
    "invalid": "{count} ongeldig",
    "unsupported": "{count} in een niet ondersteunde variant",
    "written": "{count} geschreven",
    "filtered": "{count} weggefilterd",
    "duplicates": "{count} dubbel",
    "skipped": "{count} overgeslagen als ongeldig",
    "repaired": "{count} hersteld",
    "errors": "Fouten",
    "warnings": "Waarschuwingen",
    "endings": "Slotstellingen",
    "no-ending": "geen einde op het bord",
    "report-title": "Rokade-rapport",
    "faults": "Gevonden fouten",
    "no-faults": "Er zijn geen fouten gevonden.",
    "faults-left-out": "Nog {count} niet getoond.",
    "stopped": "Gestopt bij een ongeldige partij, zoals --invalid fail vraagt.",
    # Files
    "no-games": "geen partijen gevonden",
    "cannot-read": "kan niet worden gelezen",
    "cannot-write": "kan niet worden geschreven",
    "damaged": "is afgebroken of beschadigd; partijen na dat punt ontbreken",
    "mixed-encodings": (
        "wisselt halverwege van codering, zoals aaneengeplakte bestanden; partijen na dat punt "
        "ontbreken"
    ),
    "unknown-packing": (
        "is ingepakt met een methode die Rokade niet kan uitpakken; pak het eerst uit"
    ),
    "encrypted": "is versleuteld; pak het eerst uit",
    "nested-archive": "zit te diep in andere archieven; pak het eerst uit",
    "no-workers": "de Dask-scheduler op {address} heeft geen workers; er wordt op gewacht",
    "document-size": (
        "is groter dan de grens voor een webpagina of Word-bestand; splits het, of sla het op "
        "als platte tekst"
    ),
    "not-word": "is geen Word-bestand (.docx) dat te openen is",
    "not-games-table": (
        "heeft geen kolom met zetten; wijs een van de kolommen aan met --moves-column"
    ),
    "long-row": (
        "heeft een rij met meer cellen dan de kopregel, dus de kolommen kunnen verschoven zijn"
    ),
    "not-text": "is geen tekstbestand; sla het eerst op als PGN of platte tekst",
    # Positions and repairs
    "start-position": "beginstelling",
    "after-move": "na {move} (halve zet {ply} van {plies})",
    "material": "Materiaal: wit {white}, zwart {black}",
    "status": "Stand: {status}",
    "to-move": "{side} aan zet",
    "to-move-in-check": "{side} aan zet, staat schaak",
    "occurred-once": "Voorgekomen: één keer",
    "occurred": "Voorgekomen: {count} keer ({moves})",
    "after": "na {move}",
    "at-start": "aan het begin",
    "towards-fifty": "Op weg naar vijftig zetten: {count} van 100 halve zetten",
    "claims": "Remiseclaims: {claims}",
    "no-claims": "geen",
    "claim-now": "{claim} nu",
    "claim-after": "{claim} met {moves}",
    "can-mate-yes": "{side} kan nog mat geven",
    "can-mate-no": "{side} kan geen mat meer geven",
    "can-mate-unknown": "{side}: geen mat gevonden, en ook niet uitgesloten",
    "no-proposal": "geen herstel gevonden",
    "was-played": "{move} is gespeeld",
    "is-a-note": "{move} is een aantekening",
    "said-1-0": "Wit wint",
    "said-0-1": "Zwart wint",
    "said-1/2-1/2": "Remise",
    "said-*": "Er staat geen uitslag bij",
    "timeout_vs_insufficient_material": "een gevallen vlag, terwijl de ander niet mat kon zetten",
    "timeout": "tijdsoverschrijding",
    "adjudication": "arbitrage",
    "agreement": "overeenkomst",
    "said-by": "{result} door {cause}.",
    "said-on-board": "Op het bord: {ending}.",
    "tied": "de beste voorstellen zijn even goed; kies zelf",
    "edit-replace": "{number} {written} -> {proposed}",
    "edit-insert": "{number} voeg {proposed} in",
    "edit-delete": "{number} schrap {written}",
    "note-replace": "hersteld: er stond {written}",
    "note-insert": "hersteld: deze zet ontbrak",
    "note-delete": "hersteld: {written} geschrapt",
    # Languages, whose English names are in languages.tsv
    "language-en": "Engels",
    "language-nl": "Nederlands",
    "language-de": "Duits",
    "language-da": "Deens",
    "language-no": "Noors",
    "language-sv": "Zweeds",
    "language-fr": "Frans",
    "language-es": "Spaans",
    "language-it": "Italiaans",
    "language-pt": "Portugees",
    "language-ro": "Roemeens",
    "language-cs": "Tsjechisch",
    "language-pl": "Pools",
    "language-hu": "Hongaars",
    "language-fi": "Fins",
    "language-et": "Estisch",
    "language-figurine": "figurenschrift",
    "language-is": "IJslands",
}
