"""In the child process: finds out how to call a file's search, by reading it and by experiment."""
