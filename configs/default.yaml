# The default features of `xling train`. They need nothing but the labelled data.
learner: crf
scheme: BIO
features:
  - {template: bias}
  - {template: lower, at: [-2, -1, 0, 1, 2]}
  - {template: word}
  - {template: shape, at: [-2, -1, 0, 1, 2]}
  - {template: long_shape}
  - {template: [prefix, suffix], lengths: [2, 3, 4]}
  - {template: suffix, lengths: [3], at: [-1, 1]}
  - {template: lower, at: [first, before]}
  - together: [outline@-1 outline@0 outline@1, outline@-2 outline@-1 outline@0]
