# The default features of `xling train`. They need nothing but the labelled data.
learner: crf
scheme: BIOES
crf: {l2: 0.3}
crfsuite: {c2: 0.3}
features:
  - {template: bias}
  - {template: [lower, shape], at: [-2, -1, 0, 1, 2]}
  - {template: word, at: [-1, 0, 1]}
  - {template: long_shape}
  - {template: [prefix, suffix], lengths: [1, 2, 3, 4]}
  - {template: suffix, lengths: [3], at: [-1, 1]}
  - {template: lower, at: [first, last, before, before2, after]}
  - together: [lower@-1 lower@0, lower@0 lower@1, lower@-2 lower@-1 shape@0]
  - together: [outline@-2 outline@-1 outline@0, outline@-1 outline@0 outline@1, outline@0 outline@1 outline@2]
