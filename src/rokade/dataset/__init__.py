"""The Parquet tables: their columns, files and parts."""
