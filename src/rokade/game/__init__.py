"""What a game is: its records, the cursor over them, its tags, clocks and findings."""
