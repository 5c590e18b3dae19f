"""Labelled sentences, tag schemes, file formats and data sets by name."""
