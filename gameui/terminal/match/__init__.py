"""The output of `simulate`."""
