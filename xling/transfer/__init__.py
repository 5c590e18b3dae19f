"""Ways to carry a tagger from one language to another."""
