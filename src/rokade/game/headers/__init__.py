"""What the tags of a game mean: dates, time controls, terminations and start positions."""
