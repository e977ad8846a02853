"""The page that `rokade serve` opens."""
