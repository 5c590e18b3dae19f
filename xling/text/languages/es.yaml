# Spanish. Contractions (al, del) and verbs with enclitics (dárselo) stay whole, as in the training corpora.
abbreviations: [
  sr, sra, sres, sras, srta, dr, dra, prof, dña, ud, uds, vd, vds, sto, sta, st, mr, mrs, jr, excmo, excma,
  ilmo, ilma, gral, lic, ing, av, avda, ctra, núm, pág, págs, pp, tel, dpto, aprox, ej, vs, inc, ltd, corp,
  co, cía, hnos, ee, uu, etc]
function_words: [
  el, la, los, las, lo, un, una, unos, unas, a, al, ante, bajo, con, contra, de, del, desde, durante, en, entre,
  hacia, hasta, para, por, según, sin, sobre, tras, y, e, o, u, ni, pero, que, como, cuando, si, no, se, su, sus,
  este, esta, estos, estas]
connectors: [de, del, la, las, el, los, y, e, i, para, por, a, al, en, sobre, contra, sin, da, do, dos, di, van, von, der]
