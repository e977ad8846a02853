"""The Parquet tables: their columns, their files, and the way back to PGN."""
