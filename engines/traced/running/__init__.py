"""In the child process: loads the file, keeps it within limits, and records what it does."""
