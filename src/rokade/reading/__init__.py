"""The way into reading: from a block of bytes to the records of its games."""
