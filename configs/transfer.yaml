# `xling transfer`: from raw text in a new language to a tagger.
training: full        # the config that gives the features and the learner
method: auto          # of making the dictionary: bundled, apertium, induce, or the first of these that can
max_tokens: 8000000   # of each language's raw text
source_copies: 2      # how often the translated labelled sentences occur in the text that the vectors learn from
least_work: 40000000  # tokens: a short text gets more epochs, up to this many tokens in all
vectors: {dimensions: 96, window: 2, epochs: 5, min_count: 3, max_words: 120000}  # in place of the config's
