"""Runs one plain Python source two ways: as it stands, or compiled to machine code."""
