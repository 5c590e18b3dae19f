"""The model folder, the compiled decoders, the tagger and its explanations."""
