"""Where bytes come from and go: paths, addresses, archives, decoding and whole outputs."""
