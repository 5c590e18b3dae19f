"""Work on whole files: evaluating, and tagging with workers, resuming and Ray."""
