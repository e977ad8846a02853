from rokade.engine.hashing cimport Key

ctypedef struct Fingerprint:
    Key first  # never 0, which marks a free slot
    Key second

ctypedef Fingerprint* FingerprintPtr
