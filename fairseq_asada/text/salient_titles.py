"""Our artificial titles: the whole phrase that is expected to overlap most with a real title."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from fairseq_asada.text import english
from fairseq_asada.text.phrases import Form, Opening, growing, openings
from fairseq_asada.text.salience import CorpusWords, Word, title_chances
from fairseq_asada.text.sentences import Span, sentence_spans
from fairseq_asada.text.shapes import Shape

USUAL_WORDS, MAX_WORDS, MAX_TOPIC_WORDS = 8, 13, 3
ADDED_TOKENS = ("how", ":", "?")  # all that a title may have and its document lack
_SENTENCES_TRIED = 5
# In units of expected F: what reads better is worth a little overlap.
_FORM_BONUS = {
    Form.QUESTION: 0.06,
    Form.HOW: 0.05,
    Form.GOAL: 0.06,
    Form.TROUBLE: 0.06,
    Form.CLAUSE: 0.0,
    Form.NOUN_PHRASE: -0.01,
}
_ABRUPT_END_COST, _TOPIC_COST = 0.015, 0.01
_ASKING = (Form.QUESTION, Form.HOW, Form.GOAL, Form.TROUBLE)


class Candidate(NamedTuple):
    value: float  # expected F, plus the bonus
    overlap: float  # expected matches of words and pairs of words
    words: int
    bonus: float
    positions: tuple[int, ...]
    form: Form
    topic: tuple[int, ...] = ()  # goes before a colon


def _value(overlap: float, words: int, bonus: float) -> tuple[float, float, int, float]:
    return 2 * overlap / (words + USUAL_WORDS) + bonus, overlap, words, bonus


def salient_title(tokens: Sequence[str], corpus: CorpusWords) -> list[str]:
    """Empty if no phrase will do."""
    words = list(map(corpus.__getitem__, tokens))
    sentences = sentence_spans(tokens)
    chances = title_chances(words, sentences)

    def promise(sentence: Span) -> float:
        stems = {word.stem for word in words[slice(*sentence)]}
        asks = words[sentence[1] - 1].shape == Shape.QUESTION
        return sum(heapq.nlargest(5, (chances.get(root, 0) for root in stems))) + asks

    candidates = [
        candidate
        for sentence in heapq.nlargest(_SENTENCES_TRIED, sentences, promise)
        for opening in openings(words, *sentence)
        for candidate in _candidates(words, chances, opening)
    ]
    if not candidates:
        return []
    leading = heapq.nlargest(8, candidates, attrgetter("value"))
    best = max([*leading, *_with_topics(leading, words, chances)], key=attrgetter("value"))
    title = [*(tokens[position] for position in best.topic), *[":"] * bool(best.topic)]
    title += ["how"] * (best.form is Form.GOAL) + [tokens[position] for position in best.positions]
    return title + ["?"] * (best.form is Form.QUESTION)


def _candidates(
    words: Sequence[Word], chances: dict[str, float], opening: Opening
) -> Iterator[Candidate]:
    form = opening.form
    function_chance = 0.18 if form in _ASKING else 0.07
    count = int(form is Form.GOAL)  # for the "how" that goes before it
    overlap = last = count * function_chance
    positions: list[int] = []
    seen: set[str] = set()
    for position, abruptness in growing(words, opening):
        word = words[position]
        positions.append(position)
        if word.shape < Shape.FUNCTION:
            continue
        count += 1
        if count > MAX_WORDS:
            return
        if word.shape > Shape.FUNCTION:
            chance = chances[word.stem]
        else:
            chance = 0.07 if word.folded in english.PRONOUNS else function_chance
        if word.stem not in seen:
            seen.add(word.stem)
            overlap += chance + math.sqrt(chance * last)
        elif word.shape > Shape.FUNCTION:
            return  # search blocks repeats, so the model must not learn them
        last = chance
        if abruptness is not None and count >= 2:
            bonus = _FORM_BONUS[form] - _ABRUPT_END_COST * abruptness
            yield Candidate(*_value(overlap, count, bonus), tuple(positions), form)


def _with_topics(
    candidates: Sequence[Candidate], words: Sequence[Word], chances: dict[str, float]
) -> Iterator[Candidate]:
    """A question often leaves its subject to an earlier sentence: "Rye dough: can I freeze it?"."""
    asking = [candidate for candidate in candidates if candidate.form in _ASKING]
    topics = heapq.nlargest(
        6,
        _noun_runs(words) if asking else (),
        lambda run: sum(chances[words[position].stem] - 0.12 for position in run),
    )
    for candidate in asking:
        said = {words[position].stem for position in candidate.positions}
        for topic in topics:
            stems = [words[position].stem for position in topic]
            if said.isdisjoint(stems) and candidate.words + len(topic) <= MAX_WORDS:
                overlap = candidate.overlap + sum([chances[root] for root in dict.fromkeys(stems)])
                scores = _value(
                    overlap, candidate.words + len(topic), candidate.bonus - _TOPIC_COST
                )
                yield Candidate(*scores, candidate.positions, candidate.form, topic)


def _noun_runs(words: Sequence[Word]) -> Iterator[tuple[int, ...]]:
    """Runs of content words after a determiner or a preposition, which are seldom verbs.

    The last word must recur: what is mentioned once is seldom the document's subject.
    """
    mentions = Counter(word.stem for word in words)
    runs = groupby(range(len(words)), lambda p: Shape.FUNCTION < words[p].shape < Shape.LONG)
    for is_content, group in runs:
        run = tuple(group)
        if is_content and len(run) <= MAX_TOPIC_WORDS and run[0] and len(words[run[0]].folded) > 1:
            before = words[run[0] - 1].folded
            opens = before in english.DETERMINERS or before in english.PREPOSITIONS
            if opens and before != "to" and mentions[words[run[-1]].stem] > 1:
                yield run
