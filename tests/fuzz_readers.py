"""Coverage-guided fuzzing of one reader with atheris. Any exception but `XlingError` is a finding.

    python tests/fuzz_readers.py READER -max_total_time=300

NUMBA_BOUNDSCHECK=1, with an empty NUMBA_CACHE_DIR, also makes an index out of range in compiled code one.
"""

import hashlib
import inspect
import io
import json
import logging
import re
import sys
import tempfile
import zipfile
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

import atheris
import numpy as np
from openpyxl import Workbook

from xling.corpus.load import load_sentences
from xling.dictionary.reading import read_dictionary
from xling.errors import XlingError
from xling.features.layout import Layout
from xling.files import BUNDLED
from xling.index import sheets
from xling.index.edits import apply_edits
from xling.index.grouping import group_mentions
from xling.index.mentions import collect
from xling.index.page import page
from xling.inputs.files import Input
from xling.inputs.records import Batch, Reading, Record
from xling.jobs.names import read_names
from xling.jobs.outputs import OUTPUTS
from xling.jobs.tasks import contents
from xling.learners.training import read_settings, train
from xling.model.folder import load_model, save_model
from xling.model.tagger import Entity, Tagger
from xling.representations.paths import read_paths
from xling.representations.vector_files import read_vectors
from xling.teacher.labels import read_labels

SCRATCH = Path(tempfile.mkdtemp(prefix="xling-fuzz-"))
ODT = "application/vnd.oasis.opendocument.text"
PDF = """%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F<</BaseFont/Times-Roman>>>>>>>> endobj
4 0 obj <<>> stream
BT /F 12 Tf 70 700 Td (Viu a Barce-) Tj 0 -14 Td (lona1    i Vic) Tj ET
endstream endobj
trailer <</Root 1 0 R>>"""
SPANISH = load_sentences(BUNDLED / "data" / "samples" / "es.conll")[:4]


@cache
def small_model(learner):
    """A saved model's folder and files."""
    save_model(train(SPANISH, read_settings("default", [f"learner={learner}"])), SCRATCH / learner)
    return SCRATCH / learner, {path.name: path.read_bytes() for path in (SCRATCH / learner).iterdir()}


@cache
def tagger():
    return Tagger(load_model(small_model("crf")[0]))


def tag_input(format, path):
    """Whatever is read is tagged, and can be written."""
    for part in contents([Input(path, "input")], Reading(format)):
        if isinstance(part, Batch):
            part.entities = list(tagger().tag_many(part.texts, confidence=True))
            for unit, entities in zip(part.texts, part.entities, strict=True):
                assert all(unit[entity.start : entity.end] == entity.text for entity in entities)
            for output in ("jsonl", "csv", "html", "conllu", "spacy"):
                OUTPUTS[output].render(part, tagger().tokeniser)


def tag_zipped(member, others, path):
    """The bytes are the part of a document that holds its text."""
    with zipfile.ZipFile(document := SCRATCH / "document", "w") as archive:
        for name, data in (others | {member: path.read_bytes()}).items():
            archive.writestr(name, data)
    tag_input(None, document)


def as_csv(reader, path):
    reader(path.replace(path.with_suffix(".csv")))


def index(path):
    """Each line is a record, in which bars enclose a name and its type. The sheet must read back unedited."""
    records = []
    for number, line in enumerate(path.read_bytes().decode(errors="replace").split("\n")):
        found = re.finditer(r"\|(\w[^|]*)\|([PLO])", line)
        labels = {"P": "PER", "L": "LOC", "O": "ORG"}
        entities = [Entity(*name.span(1), name[1], labels[name[2]], 0.9) for name in found]
        records.append(Record(line, number, source=str(number // 2), entities=entities))
    groups = partial(group_mentions, collect(records), "ca")
    page(first := apply_edits(groups()))
    (sheet := SCRATCH / "names.csv").write_bytes(sheets.names_csv(first))
    second = apply_edits(groups(), sheets.read_edits(sheet))
    assert sorted(group.count for group in first.groups) == sorted(group.count for group in second.groups)


def config(path):
    settings = read_settings(path)
    Layout(settings.features, settings.lexicons)


def changed(data, choices):
    data = bytearray(data)
    for _ in range(choices.ConsumeIntInRange(1, 3) if data else 0):
        data[choices.ConsumeIntInRange(0, len(data) - 1)] = choices.ConsumeIntInRange(0, 255)
    return bytes(data)


@cache
def small_workbook():
    book, saved = Workbook(), io.BytesIO()
    for row in [("es", "ca"), ("perro", "gos", 0.5), ("hijo", "fill")]:
        book.active.append(row)
    book.save(saved)
    return zipfile.ZipFile(saved)


def workbook(path):
    """Change some bytes of one part, or of the compressed file."""
    choices, book = atheris.FuzzedDataProvider(path.read_bytes()), SCRATCH / "list.xlsx"
    chosen = choices.PickValueInList([None, *small_workbook().namelist()])
    with zipfile.ZipFile(book, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in small_workbook().namelist():
            data = small_workbook().read(name)
            archive.writestr(name, changed(data, choices) if name == chosen else data)
    if chosen is None:
        book.write_bytes(changed(book.read_bytes(), choices))
    read_dictionary(book)


def model(path):
    """Change some bytes of one array or of the manifest, with checksums that still match."""
    choices = atheris.FuzzedDataProvider(path.read_bytes())
    folder, files = small_model(choices.PickValueInList(["crf", "adaboost"]))
    files, name = dict(files), choices.PickValueInList(["cased.npz", "words.npz", "manifest.json"])

    if name == "manifest.json" or choices.ConsumeIntInRange(0, 3) == 0:
        files[name] = changed(files[name], choices)
    else:
        arrays, packed = dict(np.load(io.BytesIO(files[name]))), io.BytesIO()
        old = arrays[key := choices.PickValueInList(sorted(arrays))]
        arrays[key] = np.frombuffer(changed(old.tobytes(), choices), old.dtype).reshape(old.shape)
        np.savez(packed, **arrays)
        files[name] = packed.getvalue()
    if name != "manifest.json":
        manifest = json.loads(files["manifest.json"])
        manifest["checksums"][name] = hashlib.sha256(files[name]).hexdigest()
        files["manifest.json"] = json.dumps(manifest).encode()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    Tagger(load_model(folder)).tag("La alcaldesa de Gerona, Marta Vilalta, se ha reunido.", confidence=True)


READERS = {
    "html": (partial(tag_input, "html"), "<title>Vic</title><p>Viu a <b>Reus</b><br><table><tr><td>Olot"),
    "xml": (partial(tag_input, "xml"), '<TEI><pb n="1"/><p>Bar-<lb/>celona<note>Vic</note></p></TEI>'),
    "eml": (partial(tag_input, "eml"), "From: Pau <p@example.org>\nSubject: Vic\n\nViu a Reus.\n"),
    "docx": (
        partial(tag_zipped, "word/document.xml", {}),
        "<body><p><r><t>Viu a</t><br/><t>Vic</t></r></p><tbl><tr><tc><p/></tc></tr></tbl></body>",
    ),
    "odt": (
        partial(tag_zipped, "content.xml", {"mimetype": ODT, "META-INF/manifest.xml": ""}),
        "<text><p>Viu a<s/>Vic<note><p>Olot</p></note></p><table><table-row/></table></text>",
    ),
    "rtf": (partial(tag_input, None), r"{\rtf1 Viu a Matar\'f3 \u8364?{\footnote Olot}\par Vic\cell}"),
    "pdf": (partial(tag_input, None), PDF),
    "array": (partial(tag_input, None), '[{"id": 1, "text": "Vic"},\n{"text": null}]'),
    "tasks": (partial(as_csv, load_sentences), "checked,sentence,LOC,PER\nx,Vic i Vic,Vic #2; Vic,\n"),
    "edits": (partial(as_csv, sheets.read_edits), "name,label,count,variants,xling_id\nVic,LOC,1,VIC,\n"),
    "index": (index, "|Marta Puig i Serra|P, |Puig|P\n|Agència de l'Aigua|O (|AA|O) |Vic|L |Covid-19|O"),
    "subtitles": (partial(tag_input, "subtitles"), "1\n00:00:01,000 --> 00:00:02,000\n<i>Vic</i>\n"),
    "text": (partial(tag_input, None), "L'alcalde de\nVic va anar-se'n.\n\nhttp://a.b 3,5% EE.UU.\n"),
    "conll": (
        load_sentences,
        "-DOCSTART- O\nViu V O\nVic N B-LOC\n\n1\tVic\t_\t_\t_\t_\t_\t_\t_\tNE=B-LOC\n",
    ),
    "spans": (
        load_sentences,
        '{"text": "a Vic", "spans": [{"start": 2, "end": 5, "label": "LOC"}], "tokens": []}\n',
    ),
    "records": (
        partial(tag_input, "jsonl"),
        '{"id": 1, "text": "Vic"}\n',
    ),
    "csv": (
        partial(tag_input, "csv"),
        'id;text\n1;"a\nVic"\n',
    ),
    "dictionary": (read_dictionary, "# languages: es ca\nperro\tgos\t0.5\nhijo\tfill, filla\n"),
    "yaml": (
        config,
        "crf: {l2: 1}\nfeatures:\n- &a {template: suffix, lengths: [2], at: [0, first]}\n- *a\n",
    ),
    "clusters": (read_paths, "001\triu\t3\n01\tmar\t2\n"),
    "vectors": (read_vectors, "2 2\nriu 0.5 1\nmar 1 0\n"),
    "names": (read_names, "nom;tipus\nReus;LOC\nLa Caixa;org\n"),
    "labels": (read_labels, '[46006012529131, [[2, 4, "LOC"]], [[3, 61]]]\n'),
    "dump": (
        partial(tag_input, None),
        "<mediawiki><page><title>Vic</title><ns>0</ns><text>'''Vic''' és a [[Osona|la plana]]{{a|b}}"
        "&lt;ref&gt;x&lt;/ref&gt;.</text></page></mediawiki>",
    ),
    "workbook": (workbook, "0123456789abcdef"),
    "model": (model, "0123456789abcdef"),
}


def instrument():
    """Every plain function of xling. Compiled ones cannot be instrumented."""
    modules = [module for name, module in sys.modules.items() if name.startswith("xling.")]
    owners = modules + [item for module in modules for item in vars(module).values() if inspect.isclass(item)]
    for function in {item for owner in owners for item in vars(owner).values() if inspect.isfunction(item)}:
        if function.__module__.startswith("xling."):
            atheris.instrument_func(function)


def main():
    reader, seed = READERS[sys.argv[1]]
    (SCRATCH / "seeds").mkdir()
    (SCRATCH / "seeds" / "seed").write_text(seed, encoding="utf-8")

    def attempt(data):
        (SCRATCH / "input").write_bytes(data)
        with suppress(XlingError):
            reader(SCRATCH / "input")

    logging.disable(logging.WARNING)
    attempt(seed.encode())
    instrument()
    limits = "-timeout=120", "-rss_limit_mb=8000"  # atheris leaks the result of each comparison of arrays
    atheris.Setup([sys.argv[0], str(SCRATCH / "seeds"), *limits, *sys.argv[2:]], attempt)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
