"""The computer players: their options, and the ordinary Python that runs and reads their searches."""
