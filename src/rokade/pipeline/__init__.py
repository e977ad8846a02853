"""The one pipeline behind every command: on threads, or on a Dask cluster."""
