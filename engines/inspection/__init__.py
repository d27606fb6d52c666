"""What any search shows of itself: its tree at one step, scores and explanations. No drawing."""
