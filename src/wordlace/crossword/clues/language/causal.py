"""A `Scorer` that runs a causal language model, such as GPT-2, with Hugging Face's Transformers."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.utils import logging

from wordlace.crossword.clues.language.packing import TokenTrie
from wordlace.crossword.clues.model.arrays import IdMap
from wordlace.crossword.clues.scorer import Question
from wordlace.timing import check_cancelled

# The examples show the model what an answer looks like. They were written for this prompt.
_PROMPT = """Crossword clues and answers
Capital of Norway: Oslo
"No kidding!": You Don't Say
Tax agcy.: IRS
Made a scene?: Acted
{clue}:"""
# Attention is quadratic in the size of a batch, and Ctrl-C cannot interrupt one.
_BATCH_TOKENS, _BATCH_CLUES = 448, 40
_MIN_PROBABILITY = 1e-9
_MAX_CLUE_TOKENS = 80

# The tokens of a prompt, and those of an answer to it.
Text = tuple[list[int], list[int]]


class CausalScorer:
    """The model in a folder. It never runs code from there, and reads only safetensors weights."""

    def __init__(self, folder: str) -> None:
        logging.disable_progress_bar()
        # Where the processor has bfloat16 arithmetic, that is twice as fast, and elsewhere slower.
        is_fast = torch.cpu.get_capabilities().get("avx512_bf16")
        self._dtype = torch.bfloat16 if is_fast else torch.float32
        self._tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        self._model, loaded = AutoModelForCausalLM.from_pretrained(
            folder,
            dtype=self._dtype,
            use_safetensors=True,
            trust_remote_code=False,
            output_loading_info=True,
        )
        if loaded["missing_keys"]:  # They would be random.
            raise ValueError(f"it lacks weights, such as {min(loaded['missing_keys'])}")

    def score(self, questions: Sequence[Question]) -> list[list[float]]:
        """For each question, the natural logarithm of each answer's probability given the clue."""
        logs = self._score_texts(self._texts(questions))
        return [[next(logs) for _ in question.answers] for question in questions]

    def first_words(self, clues: Sequence[str]) -> tuple[list[str], Sequence[Sequence[float]]]:
        """The words that are one token, and for each clue the log probability that each is next."""
        words, tokens, owners = self._word_tokens
        rows = []
        for start in range(0, len(clues), _BATCH_CLUES):
            trie = TokenTrie()
            ends = [
                trie.add(self._prompt(clue))[-1] for clue in clues[start : start + _BATCH_CLUES]
            ]
            probabilities = self._next_token_logs(trie, ends)[:, tokens].exp()
            totals = torch.zeros(len(ends), len(words)).index_add(1, owners, probabilities)
            rows += list((totals + _MIN_PROBABILITY).log().numpy())
        return words, rows

    @cached_property
    def _word_tokens(self) -> tuple[list[str], torch.Tensor, torch.Tensor]:
        """The words, the tokens that spell one in any case after a space, and each token's word."""
        tokens, words, owners = [], IdMap(), []
        after = self._tokens(":")  # Some tokenizers drop a space at the start of a text.
        texts = self._tokenizer.batch_decode([[*after, i] for i in range(len(self._tokenizer))])
        for token, text in enumerate(texts):
            if word := re.fullmatch(" ?: ([A-Za-z]+)", text):
                tokens.append(token)
                owners.append(words[word[1].upper()])
        return list(words), torch.tensor(tokens), torch.tensor(owners)

    def _texts(self, questions: Sequence[Question]) -> Iterator[Text]:
        for clue, answers in questions:
            prompt = self._prompt(clue)
            yield from ((prompt, self._tokens(f" {answer}\n")) for answer in answers)

    def _prompt(self, clue: str) -> list[int]:
        short = self._tokenizer.decode(self._tokens(" ".join(clue.split()))[:_MAX_CLUE_TOKENS])
        return list(self._tokenizer.encode(_PROMPT.format(clue=re.sub("_+", "___", str(short)))))

    def _tokens(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def _score_texts(self, texts: Iterator[Text]) -> Iterator[float]:
        trie, batch = TokenTrie(), []
        for prompt, answer in texts:
            # Each of the answer's tokens is predicted at the node before it.
            nodes = trie.add(prompt + answer[:-1])
            batch.append((nodes[-len(answer) :], answer))
            if len(trie) >= _BATCH_TOKENS:
                yield from self._score_batch(trie, batch)
                trie, batch = TokenTrie(), []
        if batch:
            yield from self._score_batch(trie, batch)

    def _score_batch(self, trie: TokenTrie, batch: list[Text]) -> list[float]:
        """`batch` has each answer's predicting nodes, and its tokens."""
        needed = sorted({node for nodes, _ in batch for node in nodes})
        rows, logs = {node: i for i, node in enumerate(needed)}, self._next_token_logs(trie, needed)
        return [float(logs[[rows[i] for i in nodes], tokens].sum()) for nodes, tokens in batch]

    def _next_token_logs(self, trie: TokenTrie, nodes: list[int]) -> torch.Tensor:
        """For each of these nodes, the log probability of each token's coming next."""
        check_cancelled()
        mask = torch.where(torch.from_numpy(trie.ancestors()), 0, torch.finfo(self._dtype).min)
        with torch.inference_mode():
            output = self._model(
                input_ids=torch.tensor([trie.tokens]),
                position_ids=torch.tensor([trie.depths]),
                attention_mask=mask.to(self._dtype)[None, None],
                logits_to_keep=torch.tensor(nodes),
                use_cache=False,
            )
            return output.logits[0].float().log_softmax(1)
