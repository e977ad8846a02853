"""From paths, archives and tables to blocks of whole games."""
