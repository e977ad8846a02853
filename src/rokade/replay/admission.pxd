from rokade.buffer cimport *
from rokade.engine.types cimport Key

ctypedef struct Fingerprint:
    Key first  # never 0, which marks a free slot
    Key second

ctypedef Fingerprint* FingerprintPtr
