# Carreras, Màrquez and Padró (EACL 2003), Figure 2: seven steps of 1,000 sentences from three models.
# To use your own raw text: xling experiment carreras-2003-bootstrap --set defaults.bootstrap.text=FILE
title: "Carreras et al. (2003): bootstrapping"

defaults:
  config: carreras-features
  table: "Carreras et al. (2003), Figure 2: AdaBoost trees"
  train: [conll2002-es/train, "ancora-ca/dev[:817]"]
  test: ancora-ca-ner/test
  strategy: cross-linguistic
  dictionary: curated
  dictionary_size: 5024
  bootstrap: {text: [raw/ca-globalvoices, raw/ca-wikipedia-general], steps: 7, fold: 1000, select: none}

rows:
  - {name: LEX.ca, strategy: plain, dictionary: null, language: ca, train: "ancora-ca/dev[:817]"}
  - {name: X-LING es, train: conll2002-es/train}
  - {name: X-LING mix}

  - &crf {name: X-LING es, table: "Ways to select, with the CRF", config: default, typed: true, train: conll2002-es/train}
  - {<<: *crf, bootstrap: {select: confidence}}
  - {<<: *crf, bootstrap: {select: agreement}}  # with AdaBoost stumps on the same features
  - {<<: *crf, bootstrap: {select: names}}
