- id: rokade-validate
  name: Validate chess games
  description: Replay every move in the PGN files that are being committed.
  entry: rokade validate --quiet
  language: python
  files: '(?i)\.pgn$'
