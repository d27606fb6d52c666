"""Files, folders, threads and processes."""
