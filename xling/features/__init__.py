"""The one feature layer, used by every learner and by the tagger."""
