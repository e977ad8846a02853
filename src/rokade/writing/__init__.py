"""What comes out: PGN, reports and pages."""
