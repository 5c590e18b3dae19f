# Catalan. Contractions (al, del, pel) stay whole, as in the training corpora.
elisions: {"l'": el, "d'": de, "s'": es, "n'": en, "m'": em, "t'": et}
enclitics: {
  -me: em, -te: et, -se: es, -nos: ens, -vos: us, -us: us, -lo: el, -la: la, -los: els, -les: les, -li: li,
  -ne: en, -hi: hi, -ho: ho, "-m'": em, "-t'": et, "-s'": es, "-l'": el, "-n'": en,
  "'m": em, "'t": et, "'s": es, "'ns": ens, "'l": el, "'ls": els, "'n": en}
whole_words: [castella-la, castilla-la]
abbreviations: [
  sr, sra, srs, sres, srta, dr, dra, drs, prof, mn, st, sta, mr, mrs, jr, excm, excma, hble, il·lm, il·lma,
  av, avda, pl, pg, ctra, núm, pàg, pàgs, pp, tel, dept, aprox, ex, vs, inc, ltd, corp, co, cia, etc]
function_words: [
  el, la, els, les, "l'", un, una, uns, unes, a, al, als, amb, de, "d'", del, dels, des, en, entre, fins, per,
  pel, pels, sense, sobre, segons, durant, després, i, o, ni, però, que, com, quan, si, no, es, "s'", hi, ho,
  aquest, aquesta, aquests, aquestes, això, així, també, va, van, ha, han, és, fou, era, tot, més]
connectors: [de, "d'", del, dels, la, les, el, els, "l'", i, per, pel, pels, a, al, als, en, sobre, contra, sense]
