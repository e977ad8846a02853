"""Files and folders that are written: each appears whole, and has one writer."""
