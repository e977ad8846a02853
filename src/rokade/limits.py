"""What one game may ask of the reader. Past any of these it gets the error `limit`."""

MAX_GAME_SIZE = 4 << 20  # bytes
MAX_DEPTH = 200  # variations within variations
MAX_WORD_LENGTH = 255  # characters in one word among the moves
MAX_SPELLINGS = 10_000  # distinct ways of writing a move
MAX_LOOSE_WORDS = 100_000  # moves, numbers and signs, in a game that is not well-formed PGN
MAX_DIAGNOSTICS = 1_000

# After its first fault. A longer game gets no proposal from `repair`.
MAX_PLIES_TO_REPAIR = 10_000

# Bytes of a web page, of Markdown, or of what a Word file unpacks to. Past it, the file is refused.
MAX_DOCUMENT_SIZE = 16 << 20
