"""Each language's typed F1: the source model as it is, `transfer`, `transfer --teacher`, and `--careful`.

It needs the corpora in XLING_DATA and the extra `teacher`. Every slow step is cached, so it resumes.
"""

import argparse
import time
from importlib.util import find_spec

from measuring import header, row

import xling
from xling.corpus.load import parse_data
from xling.languages import language_info
from xling.model.finding import find_model
from xling.pipeline.presets.build import BuildSettings
from xling.pipeline.teacher_build import TeacherConfig
from xling.settings import read_config
from xling.teacher.careful import TeacherOpinion
from xling.teacher.settings import careful_settings

LABELLED = {  # raw text, dev data, test data
    "gl": ("raw/gl-*", "sli-nerc-gl/train", "sli-nerc-gl/test"),
    "it": ("raw/it-*", "kind-it/dev", "kind-it/test"),
    "nb": ("raw/nb-*", "uner-nb-ndt/dev", "uner-nb-ndt/test"),
    "pt": ("raw/pt-*", "uner-pt-bosque/dev", "uner-pt-bosque/test"),
    "fr": ("winer-fr/train", "winer-fr/dev", None),
}
WITHOUT_MISC = ("nb",)
"""The data has MISC, and that of the source language does not."""
MODEL_LABELLED = "ast", "an", "oc"
"""Their configs name their text and dev data."""


def sets_of(code):
    """The raw text, and the dev and test data, if any."""
    if code in LABELLED:
        return LABELLED[code]
    config = read_config(code, BuildSettings)
    return config.text, next(iter(config.scores), None), None


def source_model(source):
    """The source language's bundled model, or else one with the default features."""
    try:
        return xling.load(find_model(source))
    except xling.XlingError:
        return xling.train(language_info(source).data, lang=source)


def taggers(code, text, held_out, arguments):
    """Each column's tagger in turn."""
    yield source_model((arguments.source or language_info(code).sources)[0])
    options = {
        "source": arguments.source,
        "dev": held_out,
        "overrides": ["vectors.workers=1", *arguments.set],
    }
    yield xling.transfer_to(code, text, **options)
    if not arguments.no_teacher:
        model = xling.transfer_to(code, text, teacher=True, **options).model
        yield xling.Tagger(model)
        yield xling.Tagger(model, second_opinion=TeacherOpinion(model, careful_settings(True)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=[*LABELLED, *MODEL_LABELLED])
    parser.add_argument(
        "--test", action="store_true", help="score on test, where there is one, and not on dev"
    )
    parser.add_argument("--from", dest="source", action="append", default=[], metavar="LANG")
    parser.add_argument(
        "--set", action="append", default=[], metavar="KEY=VALUE", help="as in xling transfer"
    )
    parser.add_argument("--no-teacher", action="store_true", default=not find_spec("torch"))
    arguments = parser.parse_args()
    teacher_data = read_config("teacher-base", TeacherConfig).mix.corpora
    taught = {parse_data(corpus.data).language for corpus in teacher_data}
    columns = ["Source model", "`transfer`", *["`--teacher`", "`--careful`"] * (not arguments.no_teacher)]
    header("Language", "From", "Data", *columns, "CPU minutes")
    for code in arguments.languages:
        text, dev, test = sets_of(code)
        if not dev:
            continue
        data, start = test if arguments.test and test else dev, time.process_time()
        labels = {"MISC": "O"} if code in WITHOUT_MISC else {}
        systems = taggers(code, text, [dev], arguments)
        scores = [f"{xling.evaluate(one, data, labels).typed.f1:.1f}" for one in systems]
        name = language_info(code).name + " (not zero-label for the teacher)" * (code in taught)
        sources = ", ".join(arguments.source or language_info(code).sources)
        row(name, sources, f"`{data}`", *scores, f"{(time.process_time() - start) / 60:.1f}")


if __name__ == "__main__":
    main()
