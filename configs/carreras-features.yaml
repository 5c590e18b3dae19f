# The features and learner of Carreras, Màrquez and Padró (EACL 2003), for `xling train --config`.
learner: adaboost
typed: false
adaboost: {depth: 4, rounds: 1000}
features:
  - {template: word, at: &window [-3, -2, -1, 0, 1, 2, 3]}  # the paper keeps those seen about 5 times; all score better on dev
  - template: [word_type, initial_capital, all_capitals, all_digits, has_digit, has_dot, has_hyphen, alphanumeric,
               roman_numeral, initial, single_character, address]
    at: *window
  - {template: [prefix, suffix], lengths: [1, 2, 3, 4], at: *window, min_entity_count: 101}
  - {template: tag, at: [-3, -2, -1]}
  - min_count: 5
    together:  # every run of word types in the window that includes the word
      - word_type@-1 word_type@0
      - word_type@0 word_type@1
      - word_type@-2 word_type@-1 word_type@0
      - word_type@-1 word_type@0 word_type@1
      - word_type@0 word_type@1 word_type@2
      - word_type@-3 word_type@-2 word_type@-1 word_type@0
      - word_type@-2 word_type@-1 word_type@0 word_type@1
      - word_type@-1 word_type@0 word_type@1 word_type@2
      - word_type@0 word_type@1 word_type@2 word_type@3
      - word_type@-3 word_type@-2 word_type@-1 word_type@0 word_type@1
      - word_type@-2 word_type@-1 word_type@0 word_type@1 word_type@2
      - word_type@-1 word_type@0 word_type@1 word_type@2 word_type@3
      - word_type@-3 word_type@-2 word_type@-1 word_type@0 word_type@1 word_type@2
      - word_type@-2 word_type@-1 word_type@0 word_type@1 word_type@2 word_type@3
      - word_type@-3 word_type@-2 word_type@-1 word_type@0 word_type@1 word_type@2 word_type@3
