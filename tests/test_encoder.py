"""With the real all-MiniLM-L6-v2, which is downloaded once."""

import shutil

import numpy as np
import pytest
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

import comprehensum as cs
from comprehensum.encoder import load_encoder
from comprehensum.training.vectors import train
from comprehensum_shared.kernels.matching import unit
from comprehensum_shared.signals.word_vectors import MODEL, Pieces, WordVectors

NAME = "Xenova/all-MiniLM-L6-v2"
TEXTS = [
    "The shop opens at nine on weekdays.",
    "Customers may bring an item back within thirty days and be reimbursed.",
    "We get our flour from a mill in Orrin.",
    "Money for the new oven came from the bank.",
]


def test_a_name_and_a_folder_give_the_same_answer(tmp_path):
    for file in ("tokenizer.json", "onnx/model_quantized.onnx"):
        shutil.copy(hf_hub_download(NAME, file), tmp_path)
    ask = {"query": "What if I don't like what I bought?", "sentences": 1}
    summary = cs.summarize(TEXTS, encoder=NAME, **ask)
    assert summary.text == TEXTS[1]
    unaided = cs.summarize(TEXTS, **ask)
    assert unaided.text != summary.text and unaided.doubt
    assert cs.summarize(TEXTS, encoder=tmp_path, **ask) == summary


def test_a_vector_does_not_depend_on_its_neighbours_and_progress_is_told():
    told, encoder = [], load_encoder(NAME)
    vectors = encoder([*TEXTS, "word " * 2000], lambda *counts: told.append(counts))
    assert np.array_equal(vectors[1], encoder(TEXTS[1:2])[0])
    assert told == [(5, 5)]


def test_a_folder_with_no_model(tmp_path):
    with pytest.raises(cs.OptionError, match="found no tokenizer"):
        load_encoder(tmp_path)


def test_words_are_cut_as_the_teacher_cuts_them():
    words = ["unaffordable", "pears", "zürich", "covid19", "xqzj", "1987"]
    spellings = MODEL.load()["spellings"].tobytes().decode().split("\n")
    theirs = Tokenizer.from_file(hf_hub_download(NAME, "tokenizer.json")).compile()
    ours = Pieces(spellings).of(words)
    for number, word in enumerate(words):
        assert ours.of(number).tolist() == theirs.encode(word, add_special_tokens=False, padding=None).ids


def test_distilling_learns_what_the_teacher_alone_knows():
    """By themselves the pieces are noise. In sentences, the teacher takes two words for one."""
    chance, spellings = np.random.default_rng(0), [f"w{letter}" for letter in "abcdefghijkl"]
    truth = chance.normal(size=(12, 16)).astype(np.float32)
    truth[1], truth[:, -1] = truth[0], 0
    picks = [chance.choice(12, 3, replace=False) for _ in range(600)]
    sentences = [" ".join(spellings[at] for at in each) for each in picks]
    alone = (chance.normal(size=truth.shape) * truth.any(axis=0)).astype(np.float32)
    trained = train(
        sentences, lambda texts: np.array([truth[each].sum(axis=0) for each in picks]), spellings, alone
    )
    before, after = trained.figures.values()
    assert before < 0.3 < 0.9 < after
    vectors = unit(WordVectors(trained.arrays).of(spellings))
    assert (vectors[1:] @ vectors[0]).argmax() == 0
