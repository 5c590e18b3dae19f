# Galician. Contractions (do, na, polo) and verbs with enclitics (díxollo) stay whole, as in SLI NERC.
abbreviations: [
  sr, sra, sres, srs, sras, srta, dr, dra, prof, dna, vde, vdes, sto, sta, st, mr, mrs, jr, excmo, excma, ilmo,
  ilma, av, avda, estr, núm, páx, páxs, pp, tel, dpto, aprox, ex, vs, inc, ltd, corp, cía, etc]
function_words: [
  o, a, os, as, un, unha, uns, unhas, ao, á, aos, ás, ó, ante, ata, baixo, con, co, coa, cos, coas, contra, de, do,
  da, dos, das, dun, dunha, desde, dende, durante, en, "no", na, nos, nas, nun, nunha, neste, nesta, entre, para,
  por, polo, pola, polos, polas, segundo, sen, sobre, tras, e, ou, nin, pero, mais, que, como, cando, se, non,
  este, esta, estes, estas]
connectors: [de, do, da, dos, das, del, o, a, os, as, e, y, para, por, polo, pola, ao, á, en, "no", na, sobre, contra, sen]
