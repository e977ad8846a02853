"""The functions and classes that programs, and the commands, are written against."""
