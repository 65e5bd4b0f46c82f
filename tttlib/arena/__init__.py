"""Games between players: tournaments, and the search for a loss."""
