"""Games that are told in running text."""
