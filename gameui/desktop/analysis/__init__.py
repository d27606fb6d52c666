"""The analysis board's controls, and its list of the best lines."""
