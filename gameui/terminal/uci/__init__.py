"""The Universal Chess Interface: the text protocol by which chess programs talk to an engine."""
