"""The report that ends `xling transfer`."""

from itertools import accumulate

from rich.text import Text

from xling.corpus.sentence import Sentence
from xling.model.tagger import Entity
from xling.reports.dictionary import note_coverage
from xling.reports.highlight import highlighted
from xling.reports.scores import scores_table
from xling.reports.terminal import notes, printable, results
from xling.transfer.new_language import Transferred
from xling.transfer.workspace import DEV_SAMPLE, DICTIONARY

SHOWN = 6


def _tagged(sentence: Sentence) -> Text:
    text = " ".join(sentence.tokens)
    starts = list(accumulate((len(token) + 1 for token in sentence.tokens), initial=0))
    places = [(starts[span.start], starts[span.end] - 1, span.label) for span in sentence.spans]
    return highlighted(text, [Entity(start, end, text[start:end], label) for start, end, label in places])


def print_transfer(result: Transferred) -> None:
    """Coverage, then the scores or else some tagged sentences, then what to do next."""
    folder = result.folder
    for remark in result.remarks:
        notes.print(printable(remark))
    note_coverage(result.dictionary, result.coverage, results)
    if result.scores:
        results.print(scores_table(result.scores))
    else:
        results.print(
            "\nAccuracy is not measured: there is no test set. Some sentences of your text:\n", soft_wrap=True
        )
        for sentence in [s for s in result.sample if s.spans and len(s.tokens) <= 40][:SHOWN]:
            results.print(_tagged(sentence), soft_wrap=True)
        results.print(
            f"\nTo measure it, correct the tags of the {len(result.sample)} random sentences in "
            f"{folder / DEV_SAMPLE}, then run: xling evaluate {folder / DEV_SAMPLE} --model {folder}",
            soft_wrap=True,
        )
    notes.print(f"Wrote {folder}. Next: xling tag FILE --model {folder}")
    notes.print(f"To improve it: xling dictionary review {folder / DICTIONARY} --model {folder}")
