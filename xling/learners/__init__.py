"""Sentences in, model out."""
