# Carreras, Màrquez and Padró (EACL 2003), "Named Entity Recognition for Catalan Using Spanish Resources", Table 2.
# The paper's Catalan test set is another, so compare the order of the rows there and not the figures.
title: "Carreras et al. (2003): Catalan NER from Spanish resources"

defaults:
  config: carreras-features
  train: conll2002-es/train
  test: [conll2002-es/testb, ancora-ca-ner/test]
  dictionary_size: 5024

rows:
  - {name: NO_LEX, strategy: no-lex, paper: {es: 88.67}}
  - {name: LEX.ca, language: ca, train: "ancora-ca/dev[:817]", test: ancora-ca-ner/test}
  # On Spanish, LEX.es2ca is the Spanish-only model.
  - {name: LEX.es2ca, strategy: translation, dictionary: curated, paper: {ca: 90.55}}
  - {name: LEX.es2ca, strategy: translation, dictionary: automatic, paper: {ca: 87.53}}
  - {name: X-LING es, strategy: cross-linguistic, dictionary: curated, paper: {es: 92.44, ca: 90.27}}
  - {name: X-LING es, strategy: cross-linguistic, dictionary: automatic, paper: {es: 92.46, ca: 89.78}}
  - name: X-LING mix
    strategy: cross-linguistic
    dictionary: curated
    train: &mix [conll2002-es/train, "ancora-ca/dev[:817]"]
    paper: {es: 92.40, ca: 91.18}
  - {name: X-LING mix, strategy: cross-linguistic, dictionary: automatic, train: *mix, paper: {es: 92.48, ca: 90.71}}

repeat:
  - {table: "Carreras et al. (2003), Table 2: AdaBoost trees"}
  - {table: "The same rows, typed: AdaBoost stumps", adaboost: {depth: 1}, typed: true, paper: null}
  - table: "The same rows, typed: the CRF with its default features"
    config: default
    typed: true
    paper: null
