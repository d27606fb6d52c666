"""What is taught with searches: comparisons, reviews, exercises and diagnosis. No drawing."""
