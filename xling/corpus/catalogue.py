"""The public labelled data sets: pinned addresses, checksums, credit and terms."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from xling.corpus import originals


class Split(NamedTuple):
    """The converted file's name, the original's path and checksum, and the conversion."""

    file: str
    remote: str = ""
    sha256: str = ""
    convert: Callable[[Path], Iterable[str]] = originals.unchanged


class DataSet(NamedTuple):
    language: str
    terms: str
    url: str
    splits: dict[str, Split]


_GITHUB = "https://raw.githubusercontent.com"
_ANCORA = "Labelled by CLiC, University of Barcelona (Taulé, Martí and Recasens 2008)"

DATA_SETS = {
    "ancora-es": DataSet(
        "es",
        f"Spanish AnCora. {_ANCORA}; the split is Agerri and Agirre's (Apache-2.0 repository). "
        "AnCora 2.0 is under the GNU GPL, and its Universal Dependencies release under CC BY 4.0.",
        f"{_GITHUB}/ragerri/evaluation-spanish-language-models/1c4579e54ab2bfa16f28c960cee554328c51c318",
        {
            split: Split(f"{split}.conll", f"ancora_ner/{split}.tsv", sha256, originals.spanish_ancora)
            for split, sha256 in [
                ("train", "8d3f3690e2d37b71353eedabf5531cdf2067f39c6fad10f8054d1fa3952032fc"),
                ("dev", "aa741051992a9a3556d3f6a3efeb79b624ce90fd916bbefde9f8b62dc3e00194"),
                ("test", "a116e6fc7591a5be570ad572fb4010c4b2ac6792ef49af97a715a02819811f3d"),
            ]
        },
    ),
    "conll2002-es": DataSet(
        "es",
        "CoNLL-2002 Spanish. Labelled by TALP (UPC) and CLiC (Tjong Kim Sang 2002). "
        "For research in the context of the shared task only; no commercial use.",
        f"{_GITHUB}/teropa/nlp/f89bc5a15b516208de1cfe2abe9692b7ed9a43e2",
        {
            split: Split(f"esp.{split}", f"resources/corpora/conll2002/esp.{split}", sha256)
            for split, sha256 in [
                ("train", "a20d95cab7d88a19a86f8c1ad6329325c99fbd9529ed978cbd7e31d4b01b4008"),
                ("testa", "85c17793b77881c53d19017d9d0f1e6fb98b7ddcab54a5f24b05ed1793103c87"),
                ("testb", "1f8f7a392c6d4979a5592a5794eed43d7869b46da6851bbcde99714149f1d016"),
            ]
        },
    ),
    "ancora-ca": DataSet(
        "ca",
        f"UD Catalan AnCora. {_ANCORA}. GNU GPL 3.0 at the pinned commit; CC BY 4.0 since UD 2.9.",
        f"{_GITHUB}/UniversalDependencies/UD_Catalan-AnCora/a37567f5a00279b1baaa71c4bda7c9fd51a196e3",
        {
            split: Split(f"{split}.conll", f"ca_ancora-ud-{split}.conllu", sha256, originals.catalan_ancora)
            for split, sha256 in [
                ("dev", "526a839e9f8fdae16e715b7392b41568ce6e3b829b8c0958c70e7a5f0d789e0a"),
                ("test", "5c012365308bc15b4b8cba4b61346afe17be1381e2af340d65b6d1f424c11b34"),
            ]
        },
    ),
    "ancora-ca-ner": DataSet(
        "ca",
        f"AnCora-Ca-NER, from a third party's copy. {_ANCORA}; converted by BSC TeMU "
        "(Armengol-Estapé et al. 2021). CC BY 4.0.",
        f"{_GITHUB}/pswsm/rust-mongodb/aa4b32e0a6ac70be5b4342769ccc79f998a8669f",
        {
            "test": Split(
                "test.conll",
                "engine/test_data/ancora-ca-ner/test.conll",
                "189709c29e59ab61467c153db0269413f2b19a28b046b5aa8678adb60f8a4c8b",
            )
        },
    ),
    "cess-cat": DataSet(
        "ca",
        "CESS-CAT. Labelled by the CESS-ECE project (Martí, Taulé, Màrquez and Bertran 2007). "
        "No licence is named; research use should cite it.",
        "",
        {"train": Split("train.conll")},
    ),
    "sli-nerc-gl": DataSet(
        "gl",
        "SLI NERC Galician Gold Corpus 1.0. Labelled by the Seminario de Lingüística Informática, "
        "Universidade de Vigo (Agerri, Gómez Guinovart, Rigau and Solla Portela 2018). CC BY 4.0.",
        f"{_GITHUB}/xavier-gz/SLI_Galician_Corpora/33d8bfad9a8d90f45d8b668f36cb0d79205a68b0",
        {
            split: Split(
                f"{split}.conll",
                "SLI_NERC_Galician_Gold_CoNLL.1.0.tar.gz",
                "eaeaadc38e8413d92be23e3f970938f39582587303229ce6ee0fd144eb89b2d8",
                partial(originals.galician_sli, split=split),
            )
            for split in ("train", "test")
        },
    ),
}
