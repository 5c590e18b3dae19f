# Copara, Ochoa, Thorne and Glavaš (NEWS 2016), "Spanish NER with Word Representations and CRFs".
# To use your own raw text: xling experiment copara-2016 --set text.es=FILE --set text.en=FILE
title: "Copara et al. (2016): word representations for Spanish"

text:
  es: raw/es-*
  en: raw/en-*

lexicons:
  brown: {kind: brown, language: es, clusters: 1000, prefixes: [2, 4, 6, 8, 10, 12, 14, 16]}
  english-brown: {kind: brown, language: en, clusters: 1000, prefixes: [2, 4, 6, 8, 10, 12, 14, 16]}
  vectors: {kind: embeddings, language: es, dimensions: 64, window: 2, epochs: 5, workers: 1}
  binarised: {kind: binarised, vectors: vectors}
  kmeans: {kind: kmeans, vectors: vectors, k: [500, 1000, 1500, 2000, 3000]}
  prototypes: {kind: prototypes, vectors: vectors, per_tag: 40, threshold: 0.5}
  lower-prototypes: {kind: prototypes, vectors: vectors, per_tag: 40, threshold: 0.5, lower_case: true}

feature_sets:
  baseline:
    - {template: bias}
    - {template: [word, lower], at: &window [-2, -1, 0, 1, 2]}
    - {column: 1, at: *window}  # POS
    - {template: [prefix, suffix], lengths: [1, 2, 3, 4], at: *window}
    - {template: [digits, shape, initial_capital, all_capitals, all_digits, alphanumeric], at: *window}
  brown: [{lexicon: brown, at: *window}]
  english-brown: [{lexicon: english-brown, at: *window}]
  binarised: [{lexicon: binarised, at: &neighbours [-1, 0, 1]}]
  clustering: [{lexicon: kmeans, at: *window}]
  prototypes: [{lexicon: prototypes, at: *neighbours}]
  lower-prototypes: [{lexicon: lower-prototypes, at: *neighbours}]

defaults:
  train: conll2002-es/train
  test: conll2002-es/testb
  learner: crfsuite
  crfsuite: {algorithm: l2sgd, c2: 1, iterations: 20}
  adaboost: {depth: 1, rounds: 1000}

rows:
  - {name: Baseline, features: [baseline], paper: 80.02}
  - {name: + Binarisation, features: [baseline, binarised], paper: 79.48}
  - {name: + Brown, features: [baseline, brown], paper: 80.99}
  - {name: + Prototypes, features: [baseline, prototypes], paper: 79.82}
  - {name: + Clustering, features: [baseline, clustering], paper: 80.24}
  - {name: + Clustering + Prototypes, features: [baseline, clustering, prototypes], paper: 80.55}
  - {name: + Brown + Clustering, features: [baseline, brown, clustering], paper: 82.30}
  - {name: + Brown + Clustering + Prototypes, features: [baseline, brown, clustering, prototypes], paper: 81.19}
  - name: + English Brown + Clustering + Prototypes
    features: [baseline, english-brown, clustering, prototypes]
    paper: 82.44
  - name: + English Brown + Clustering + lower-cased Prototypes
    features: [baseline, english-brown, clustering, lower-prototypes]
    paper: 81.66  # the paper gives this as 0.78 below the row above
  - {name: AdaBoost stumps, features: [baseline], learner: adaboost}
  - name: AdaBoost stumps + English Brown
    features: [baseline, english-brown]
    learner: adaboost
    baseline: AdaBoost stumps
