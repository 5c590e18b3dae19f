# The bundled Catalan model: xling build ca -o data/models/ca
data: [ancora-es]
training: full
language: ca
dictionary: curated
labels: data/teacher/ca.jsonl.xz
text: [raw/ca-*]
teaching: {sure: 0.8, weight: 0.4, crf: {l2: 1.0, iterations: 30, prune: 0.08}}
scores: [ancora-ca/dev, ancora-ca-ner/test]
credits:
  - >-
    Unlabelled text behind the word vectors: Catalan and Spanish Wikipedia (the Wikipedia contributors, CC BY-SA);
    plenary proceedings of the Parlament de Catalunya and the Congreso de los Diputados (ParlaMint, CC BY 4.0);
    Global Voices (its authors and translators, CC BY); news of Softcatalà (CC BY-SA 4.0); the Diari Oficial de la
    Generalitat de Catalunya (PILAR, CC0); and CC0 sentences collected by BSC TeMU and Softcatalà.
  - >-
    The Spanish part of that text was put into Catalan with xling's curated dictionary, which is model-written and
    derives from Apertium (GNU GPL 2 or later).
  - >-
    The model-labelled sentences come from the same Catalan text. Their teacher is XLM-RoBERTa base (Conneau et al.,
    2020; MIT), fine-tuned on AnCora-es alone.
notes:
  - It learned from no Catalan labels. Its errors on ancora-ca/dev were studied, and its settings were chosen there.
  - Most of its errors are wrong types, such as a town as its council or team, titles of works, and long names.
