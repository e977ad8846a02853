"""The signs that annotate a move, by their NAG. The first of each is the one that is printed."""

GLYPHS = {
    1: "!", 2: "?", 3: "!! ‼", 4: "?? ⁇", 5: "!? ⁉", 6: "?! ⁈", 7: "□",
    10: "=", 13: "∞", 14: "⩲ += +/=", 15: "⩱ =+ =/+", 16: "± +/-", 17: "∓ -/+", 18: "+-", 19: "-+",
    20: "+-- +/--", 21: "--+ --/+", 22: "⨀", 32: "⟳", 36: "↑", 40: "→", 44: "=∞ =/∞",
    132: "⇆", 140: "∆",
}  # fmt: skip
NAGS = {glyph: nag for nag, glyphs in GLYPHS.items() for glyph in glyphs.split()}
LETTER_NAGS = {"N": 146, "TN": 146, "D": 201}  # a novelty, and Scid's sign for a diagram
