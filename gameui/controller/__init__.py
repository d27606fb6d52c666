"""What the window does, apart from drawing: turns, worker threads and the open tree. No pygame."""
