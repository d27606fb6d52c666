"""The lab: matches and tournaments between computer players."""
