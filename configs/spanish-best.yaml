# The best Spanish tagger on CoNLL-2002: trained on esp.train, with every choice made on esp.testa.
# It needs no raw text, but two public resources that were induced from unlabelled text:
#   pip install ".[clusters,spacy]"               Brown clusters of spacy-lookups-data 1.0.5 (MIT)
#   python -m spacy download es_core_news_md      its fastText vectors alone, version 3.8.0 (CC0)
# On conda-forge, the second is spacy-model-es_core_news_md.
title: The best Spanish tagger

lexicons:
  spanish-brown: {kind: spacy-clusters, language: es}
  english-brown: {kind: spacy-clusters, language: en}
  vectors: {kind: spacy-vectors, pipeline: es_core_news_md, language: es}
  kmeans: {kind: kmeans, vectors: vectors, k: [100, 400, 1500]}

feature_sets:
  words:
    - {template: bias}
    - {template: lower, at: [-2, -1, 0, 1, 2, first, last, before, before2, after, before_quote]}
    - {template: [word, long_shape]}
    - {template: shape, at: [-2, -1, 0, 1, 2]}
    - {template: [prefix, suffix], lengths: [2, 3, 4]}
    - {template: suffix, lengths: [3], at: [-1, 1]}
    - together: [outline@-2 outline@-1 outline@0, outline@-1 outline@0 outline@1, outline@0 outline@1 outline@2]
    - together: [lower@-1 lower@0, lower@0 lower@1]
  clusters:
    - {lexicon: spanish-brown, at: &near [-1, 0, 1, first]}
    - {lexicon: english-brown, at: *near}
  vectors:
    - {lexicon: kmeans, at: *near}
    - {lexicon: vectors, at: [-2, -1, 0, 1, 2, first, before], scale: 2}

defaults:
  train: conll2002-es/train
  test: conll2002-es/testb
  learner: crf
  crf: {l2: 2}

rows:
  - {name: words, features: [words]}
  - {name: words + clusters, features: [words, clusters]}
  - {name: best, features: [words, clusters, vectors]}
