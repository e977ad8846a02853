"""From files to tokens: blocks of whole games, and the two lanes that read them."""
