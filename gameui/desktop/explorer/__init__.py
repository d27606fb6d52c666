"""The tree panel."""
