# For a language with no rules of its own: what most Romance languages share.
elisions: {
  "l'": el, "d'": de, "s'": se, "n'": en, "m'": me, "t'": te, "c'": ce, "j'": je, "qu'": que, "un'": una,
  "dell'": del, "all'": al, "dall'": del, "nell'": en, "sull'": sobre, "p'": pa}
abbreviations: [
  sr, sra, srs, sres, srta, dr, dra, prof, mme, sig, dott, st, sta, sto, mr, mrs, jr, av, avda, núm, pág, páx,
  pp, tel, aprox, vs, inc, ltd, corp, etc]
function_words: [
  el, la, los, las, lo, le, les, els, il, o, a, os, as, "l'", un, una, unha, um, uma, une, de, "d'", del, do, da,
  di, du, en, em, in, no, na, con, com, por, per, para, e, y, i, et, que, se, pero, mas, este, esta]
connectors: [de, "d'", del, dels, do, da, dos, das, di, du, des, della, la, las, les, el, los, "l'", o, a, os, as, e, y, i, et]
