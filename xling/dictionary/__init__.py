"""Bilingual dictionaries: read, build, induce and check."""
