"""What each ingredient of the bundled Catalan model gives on Catalan dev, added one at a time.

python benchmarks/ablation.py
"""

from dataclasses import replace

from catalan import on_tokens
from measuring import header, row
from msgspec import structs

from xling.corpus.load import load_sentences
from xling.dictionary.reading import read_dictionary
from xling.evaluation.significance import count_matrix, paired_test
from xling.learners.training import read_settings, train
from xling.model.folder import load_model
from xling.model.tagger import Tagger
from xling.transfer.translation import translate_model


def main():
    spanish, dev, dictionary = load_sentences("ancora-es"), load_sentences("ancora-ca/dev"), read_dictionary()
    full, lexicons = read_settings("full", ["caseless=false"]), load_model("es").lexicons

    def trained(*names):
        """With these lexicons, and without the features that need others."""
        others = lexicons.keys() - names
        features = [
            f for f in full.features if not any(n == f.lexicon or n in str(f.together) for n in others)
        ]
        return train(
            spanish, structs.replace(full, features=features), lexicons={n: lexicons[n] for n in names}
        )

    def show(name, model):
        row(name, on_tokens(Tagger(model), dev))
        return count_matrix([sentence.spans for sentence in dev], Tagger(model).predict(dev))

    header("Model", "Typed / untyped F1")
    plain = trained()
    show("Spanish words, affixes, shapes and runs", plain)
    show("+ Catalan elisions", translate_model(plain, replace(dictionary, entries=[]), "ca"))
    show("+ the dictionary", translate_model(plain, dictionary, "ca"))
    show("+ Brown clusters", translate_model(trained("brown-en", "brown-es"), dictionary, "ca"))
    start = show("+ shared vectors and their clusters", translate_model(load_model("es"), dictionary, "ca"))
    gain = paired_test(start, show("+ the teacher's labels", load_model("ca")))
    print(f"\nThe teacher adds {gain.f1:.2f} ({gain.low:.2f} to {gain.high:.2f}), p = {gain.p_value:.4f}")


if __name__ == "__main__":
    main()
