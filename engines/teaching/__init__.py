"""Sentences and figures about a search, made from its own data. No drawing."""
