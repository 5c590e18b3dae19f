"""Scores, confidence intervals, paired tests and error analysis, all on spans."""
