"""Bytes to text, and text to units, sentences and tokens with exact offsets."""
