"""The Arrow tables, and the Parquet files that hold them."""
