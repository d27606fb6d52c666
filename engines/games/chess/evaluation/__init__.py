"""How good a chess position looks, term by term."""
