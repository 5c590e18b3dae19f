"""The teacher: a multilingual encoder, fine-tuned on source-language labels alone. It needs torch."""

import random
import time
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from msgspec import Meta

from xling.corpus.sentence import Sentence
from xling.errors import XlingError, import_extra
from xling.files import atomic_path
from xling.model import chain
from xling.model.tags import TagSet, find_spans
from xling.progress import Progress, silent
from xling.settings import Settings
from xling.simd import padded
from xling.transfer.teacher_labels import Labels, sentence_checksum

_WINDOW = 250  # subwords that the encoder sees at once; a longer sentence is cut
_WORD_PIECES = 12
_LABELLING_BATCH = 3000  # subwords
_SECONDS_BETWEEN_CHECKPOINTS = 300
_NEARLY_SURE = 0.95

Window = tuple[list[int], list[int], int]
"""Subword ids, the position among them of each word's first, and the first word's index in the corpus."""


class TeacherSettings(Settings, frozen=True):
    """How the teacher is fine-tuned."""

    encoder: str = "FacebookAI/xlm-roberta-base"
    """A name on the Hugging Face hub, or a folder."""
    epochs: Annotated[int, Meta(ge=1)] = 1
    learning_rate: Annotated[float, Meta(gt=0)] = 5e-5
    batch_size: Annotated[int, Meta(ge=1)] = 16
    members: Annotated[int, Meta(ge=1)] = 1
    """Encoders fine-tuned from different seeds, whose probabilities are averaged."""


class Teacher:
    """Keeps its checkpoints in `folder`, and carries on from them."""

    def __init__(self, settings: TeacherSettings, labels: Sequence[str], folder: Path) -> None:
        self._torch = import_extra("torch", "teacher")
        self._transformers = import_extra("transformers", "teacher")
        self._transformers.logging.set_verbosity_error()
        self._transformers.logging.disable_progress_bar()
        self._settings, self.folder, self._tags = settings, folder, TagSet(labels, "BIO")
        self._tokenizer = self._pretrained(self._transformers.AutoTokenizer, add_prefix_space=True)
        self._pieces: dict[str, list[int]] = {}
        self._networks: list[Any] = []
        gpu = self._torch.cuda.is_available()
        self._device = "cuda" if gpu else "cpu"
        self._half = (
            self._torch.cuda.is_bf16_supported()
            if gpu
            else self._torch.backends.mkldnn.is_available()
            and self._torch.ops.mkldnn._is_mkldnn_bf16_supported()
        )

    def fit(self, sentences: Sequence[Sentence], progress: Progress = silent) -> None:
        """Fine-tune every member, or load those that are finished."""
        self._networks = [
            self.fit_member(sentences, seed, progress) for seed in range(self._settings.members)
        ]

    def fit_member(self, sentences: Sequence[Sentence], seed: int, progress: Progress = silent) -> Any:
        """One encoder with a tagging layer. Its word embeddings are frozen, to keep languages aligned."""
        torch, settings = self._torch, self._settings
        torch.manual_seed(seed)
        kind = self._transformers.AutoModelForTokenClassification
        network = self._pretrained(kind, num_labels=len(self._tags), ignore_mismatched_sizes=True)
        network.float().to(self._device).get_input_embeddings().requires_grad_(False)
        learned = {name: weights for name, weights in network.named_parameters() if weights.requires_grad}
        optimiser = torch.optim.AdamW(learned.values(), fused=True)
        tags = self._tags.encode(sentences)
        batches = self._schedule(self._windows([sentence.tokens for sentence in sentences]), seed)
        path, saved = self.folder / f"teacher-{seed}.safetensors", time.monotonic()
        network.train()
        for step in range(self._restore(path, learned, optimiser), len(batches)):
            progress(f"Fine-tuning teacher {seed + 1} of {settings.members}", step, len(batches))
            done = (step + 0.5) / len(batches)
            optimiser.param_groups[0]["lr"] = settings.learning_rate * min(done / 0.1, (1 - done) / 0.9)
            logits, words = self._logits(network, batches[step])
            torch.nn.functional.cross_entropy(
                logits, torch.tensor(tags[words]).long().to(self._device)
            ).backward()
            torch.nn.utils.clip_grad_norm_(learned.values(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            finished = step + 1 == len(batches)
            if finished or time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS:
                self._save(path, learned, {} if finished else optimiser.state, step + 1)
                saved = time.monotonic()
        progress(f"Fine-tuning teacher {seed + 1} of {settings.members}", 1, 1)
        return network.eval().to(torch.bfloat16 if self._half else torch.float32)

    def label(self, sentences: Sequence[list[str]]) -> list[Labels]:
        """The best legal tags of each sentence, with the doubtful ones marked."""
        bounds = np.cumsum([0, *map(len, sentences)], dtype=np.int32)
        probabilities = np.zeros((bounds[-1], len(self._tags)), np.float32)
        with self._torch.inference_mode():
            for batch in _by_size(self._windows(sentences)):
                for network in self._networks:
                    logits, words = self._logits(network, batch)
                    probabilities[words] += logits.softmax(-1).cpu().numpy() / len(self._networks)
        links = chain.chain_links(self._tags, np.zeros((len(self._tags), len(self._tags))))
        tags = chain.viterbi(padded(np.log(probabilities + 1e-9)), bounds, links)
        sure = probabilities[np.arange(len(tags)), tags]
        labels = []
        for tokens, (first, last) in zip(sentences, pairwise(bounds), strict=True):
            own = np.array([0, last - first], np.int32)
            spans = find_spans(tags[first:last], own, self._tags.label_of, self._tags.can_start).tolist()
            doubts = [
                (int(i), int(100 * sure[first + i])) for i in np.flatnonzero(sure[first:last] < _NEARLY_SURE)
            ]
            named = tuple((start, end, self._tags.labels[label]) for start, end, label in spans)
            labels.append(Labels(sentence_checksum(tokens), named, tuple(doubts)))
        return labels

    def _pretrained(self, kind: Any, **options: Any) -> Any:
        try:
            return kind.from_pretrained(self._settings.encoder, trust_remote_code=False, **options)
        except (OSError, ValueError) as error:
            reason = str(error).splitlines()[0]
            raise XlingError(f"Could not load the encoder {self._settings.encoder}: {reason}") from error

    def _windows(self, sentences: Sequence[list[str]]) -> list[Window]:
        tokenizer = self._tokenizer
        if new := list({word for tokens in sentences for word in tokens} - self._pieces.keys()):
            encoded = tokenizer(new, add_special_tokens=False)["input_ids"]
            self._pieces |= {
                w: ids[:_WORD_PIECES] or [tokenizer.unk_token_id] for w, ids in zip(new, encoded, strict=True)
            }
        windows: list[Window] = []
        position = 0
        for tokens in sentences:
            for i, word in enumerate(tokens):
                if i == 0 or len(windows[-1][0]) > _WINDOW:
                    windows.append(([tokenizer.cls_token_id], [], position + i))
                ids, firsts, _ = windows[-1]
                firsts.append(len(ids))
                ids += self._pieces[word]
            position += len(tokens)
        return [([*ids, tokenizer.sep_token_id], firsts, start) for ids, firsts, start in windows]

    def _schedule(self, windows: list[Window], seed: int) -> list[list[Window]]:
        """Every epoch's batches, each of windows of about one length."""
        chance, size, batches = random.Random(seed), self._settings.batch_size, []
        for _ in range(self._settings.epochs):
            ordered = sorted(windows, key=lambda window: len(window[0]) * chance.uniform(0.8, 1.25))
            epoch = [ordered[first : first + size] for first in range(0, len(ordered), size)]
            batches += chance.sample(epoch, len(epoch))
        return batches

    def _logits(self, network: Any, batch: list[Window]) -> tuple[Any, np.ndarray]:
        """The tag scores at each word's first subword, and those words' indices in the corpus."""
        torch = self._torch
        ids = np.full((len(batch), max(len(window[0]) for window in batch)), self._tokenizer.pad_token_id)
        for row, window in zip(ids, batch, strict=True):
            row[: len(window[0])] = window[0]
        places = np.concatenate(
            [np.add(firsts, row * ids.shape[1]) for row, (_, firsts, _) in enumerate(batch)]
        )
        inputs = torch.tensor(ids, device=self._device)
        with torch.autocast(self._device, torch.bfloat16, enabled=self._half):
            logits = network(input_ids=inputs, attention_mask=inputs != self._tokenizer.pad_token_id).logits
        words = np.concatenate([np.arange(start, start + len(firsts)) for _, firsts, start in batch])
        return logits.flatten(0, 1)[torch.tensor(places, device=self._device)].float(), words

    def _save(self, path: Path, learned: dict[str, Any], states: Any, steps: int) -> None:
        from safetensors.torch import save_file

        tensors = {"steps": self._torch.tensor(steps), **{name: w.detach() for name, w in learned.items()}}
        tensors |= {f"{name}/{key}": v for name, w in learned.items() for key, v in states.get(w, {}).items()}
        with atomic_path(path) as draft:
            save_file(tensors, draft)

    def _restore(self, path: Path, learned: dict[str, Any], optimiser: Any) -> int:
        """Load a checkpoint if there is one, and return the number of steps behind it."""
        from safetensors.torch import load_file

        tensors = load_file(path, self._device) if path.exists() else {}
        steps = int(tensors.pop("steps", 0))
        for title, tensor in tensors.items():
            name, _, key = title.partition("/")
            if key:
                optimiser.state[learned[name]][key] = tensor
            else:
                learned[name].data.copy_(tensor)
        return steps


def _by_size(windows: list[Window]) -> Iterator[list[Window]]:
    """Batches that need little padding."""
    ordered = sorted(windows, key=lambda window: -len(window[0]))
    first = 0
    while first < len(ordered):
        size = _LABELLING_BATCH // len(ordered[first][0])
        yield ordered[first : first + size]
        first += size
