"""The report of `translate-model`."""

from xling.reports.dictionary import coverage_text
from xling.reports.highlight import highlighted
from xling.reports.terminal import printable, results, table
from xling.transfer.translation_report import TranslationReport


def print_translation(report: TranslationReport, source: str, target: str, dictionary: str) -> None:
    """Coverage, the heaviest untranslated words, and the sample before and after."""
    results.print(printable(f"Translated {source} → {target} with the dictionary {dictionary}"), style="bold")
    results.print(coverage_text(report.coverage, "lower-case tokens of the training text", shown=0), "\n")
    if report.untranslated:
        words = table("Heaviest untranslated words", ["Word"], ["Count", "Weight"])
        for word, count, weight in report.untranslated:
            words.add_row(printable(word), f"{count:,}", f"{weight:.2f}")
        results.print(words)
    if report.sample:
        sample = table("A sample, tagged", [f"Before ({source} model)", f"After ({target} model)"], [])
        for text, before, after in report.sample:
            sample.add_row(highlighted(text + "\n", before), highlighted(text + "\n", after))
        results.print(sample)
