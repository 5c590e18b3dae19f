"""Brown clusters, word vectors and the features derived from them."""
