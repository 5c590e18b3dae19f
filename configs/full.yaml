# The full feature set, with word vectors that Spanish and Catalan share. It builds the bundled Spanish model.
learner: crf
scheme: BIOES
caseless: true
crf: {l2: 1.0, iterations: 60}
lexicons:
  vectors:
    kind: embeddings
    language: ca
    text: [raw/ca-*]
    dictionary: curated
    source_text: [raw/es-*, ancora-es, ancora-es]
    dimensions: 96
    window: 2
    epochs: 10
    min_count: 3
    max_words: 170000
    rounding: 4
    workers: 1
  classes: {kind: kmeans, vectors: vectors, k: [100, 400, 1500]}
  brown-en: {kind: spacy-clusters, language: en, prefixes: [6, 10], max_words: 150000}
  brown-es: {kind: spacy-clusters, language: es, prefixes: [6, 10], max_words: 150000}
features:
  - {template: bias}
  - {template: [lower, shape], at: [-2, -1, 0, 1, 2], min_count: 2}
  - {template: [word, long_shape], min_count: 2}
  - {template: [prefix, suffix], lengths: [2, 3, 4], min_count: 2}
  - {template: lower, at: [first, last, before, before2, after], min_count: 2}
  - {lexicon: vectors, at: [-2, -1, 0, 1, 2, first, last, before, before2, after], scale: 2.5}
  - {lexicon: classes, at: [-1, 0, 1]}
  - {lexicon: brown-en}
  - {lexicon: brown-es, at: [-1, 0, 1]}
  - {together: [lower@-1 lower@0, lower@0 lower@1], min_count: 2}
  - together: [outline@-2 outline@-1 outline@0, outline@-1 outline@0 outline@1, outline@0 outline@1 outline@2]
    min_count: 2
  - together: [bias@before_quote outline@0 outline@1, classes@first outline@0 classes@next_capital]
    min_count: 2
