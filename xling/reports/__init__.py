"""Rich tables, plots and pages for people to read."""
