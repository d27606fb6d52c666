"""Reads a finished trace as any other search's tree is read, and explains it. Nothing here runs the file."""
