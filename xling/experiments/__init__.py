"""YAML in, result rows out."""
