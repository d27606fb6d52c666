"""Round-robin tournaments between files and built-in players."""
