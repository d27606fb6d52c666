"""The Compare tab: two or three searches of one position, as maps on one scale."""
