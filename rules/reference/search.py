"""Finding topics from a player's words: BM25 over stems, with synonyms, and with spelling put right."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import log

import snowballstemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from rules.names import fold, slug
from rules.reference.topics import Topic, data_file

QUERY_LIMIT = 200

_FILLER = frozenset(
    re.findall(
        r"\w+",
        """a about am an and any are as at be been but by can cant could did do does doesnt dont for from get gets had
        happen happens has have how i if im in into is isnt it its ive just like many me mean means much my need of on
        or our rule rules ruling rulings should so some someone than that the their them then there they this to us
        want was we what whats when where which who why will with wont would you your""",
    )
)
_VAGUE = frozenset(
    re.findall(
        r"\w+",
        """after again all also another away back before best big come comes far go goes going good instead keep less
        long make making more most new next no not off one only other out over own pick put same see still take takes
        thing too two up use way work""",
    )
)
"""Words that say little alone, but make phrases: `take 10`, `blow up`."""
_ID = re.compile(r"\b([a-z]) ?-?0*([0-9]+)\b")
_BOLD = re.compile(r"\*\*(.+?)\*\*")

# What a word is worth in each part of a topic.
_TITLE, _KEYWORD, _ROW, _SECTION = 4.0, 3.0, 2.0, 0.5
# What a term is worth if it is not simply a word that was typed.
_SYNONYM, _RESPELT, _PAIR, _FAINT = 0.8, 0.8, 0.6, 0.35
_SATURATION, _LENGTH = 1.5, 0.6
"""BM25's k1 and b."""
_WEAKEST = 0.25
"""A match that scores less than this share of the best is not offered."""

_STEMMER = snowballstemmer.stemmer("english")

Term = dict[str, float]
"""The stems that one typed word may stand for, and what each is worth."""


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return str(_STEMMER.stemWord(word))


def _words(text: str) -> list[str]:
    return [word for word in slug(re.sub(r"'s\b|'", "", fold(text))).split() if word not in _FILLER]


def _pairs(words: Sequence[str]) -> list[str]:
    """Neighbours run together, so that a phrase counts for more, and `juryrig` and `light saber` are found."""
    return [first + second for first, second in pairwise(words)]


def _prominence(topic: Topic) -> float:
    """A rule comes before a ruling on it, since its card leads to the ruling."""
    return 0.7 if topic.marginal else 0.85 if topic.is_ruling else 1


def _synonyms() -> list[tuple[str, str]]:
    """Each of a player's words or phrases, with the rules' words for it."""
    lines = (line.split(": ") for line in data_file("synonyms.txt").splitlines() if not line.startswith("#"))
    return [(word, meaning) for words, meaning in lines for word in words.split(", ")]


class Index:
    """Some topics, ready to be searched."""

    def __init__(self, topics: Iterable[Topic]) -> None:
        self._topics = {topic.id.lower(): topic for topic in topics}
        self._headings = {slug(topic.heading): topic for topic in self._topics.values()}
        self._spellings: set[str] = set()
        self._synonyms: dict[str, Term] = defaultdict(dict)
        for word, meaning in _synonyms():
            self._spellings.add(joined := "".join(_words(word)))
            self._synonyms[_stem(joined)] |= dict.fromkeys(map(_stem, _words(meaning)), _SYNONYM)
        usual = sum(len(topic.text) for topic in self._topics.values() if not topic.marginal)
        usual //= sum(not topic.marginal for topic in self._topics.values())
        self._postings: dict[str, dict[str, float]] = defaultdict(dict)
        for key, topic in self._topics.items():
            for stem, count in self._counts(topic, usual).items():
                self._postings[stem][key] = count / (count + _SATURATION) * _prominence(topic)
        self._vocabulary = sorted(self._spellings)

    def _counts(self, topic: Topic, usual_length: int) -> dict[str, float]:
        names = [
            (topic.heading, _TITLE),
            *((keyword, _KEYWORD) for keyword in topic.keywords.split(",")),
            *((row, _ROW) for row in _BOLD.findall(topic.text)),
            (topic.section, _SECTION),
        ]
        in_text = 1 / (1 - _LENGTH + _LENGTH * len(topic.text) / usual_length)
        weighted = [(word, in_text) for word in _words(topic.text)]
        weighted += [(word, weight) for name, weight in names for word in _words(name)]
        self._spellings.update(word for word, _ in weighted)
        weighted += [(pair, weight) for name, weight in names for pair in _pairs(_words(name))]
        counts: dict[str, float] = defaultdict(float)
        for word, weight in weighted:
            counts[_stem(word)] += weight
        # A title's very word counts for more, which tells `Quickness` from `Quick Draw`.
        counts |= {f"={word}": _TITLE for word in _words(topic.title)}
        return counts

    def search(self, query: str, *, typing: bool = False) -> list[Topic]:
        """The topics that match, best first. While the user is still `typing`, the last word may be unfinished."""
        words = _words(query[:QUERY_LIMIT])
        terms = [self._term(word, unfinished=typing and word is words[-1]) for word in dict.fromkeys(words)]
        terms += [{stem: _PAIR, **self._synonyms.get(stem, {})} for stem in map(_stem, _pairs(words))]
        terms += [{f"={word}": _FAINT} for word in dict.fromkeys(words) if word not in _VAGUE]
        scores: Counter[str] = Counter()
        for term in terms:
            scores.update(self._scores(term))
        best = max(scores.values(), default=0)
        ranked = [self._topics[key] for key, score in scores.most_common() if score >= best * _WEAKEST]
        return list(dict.fromkeys((*self._named(query), *ranked)))

    def _named(self, query: str) -> list[Topic]:
        """What a query names outright: a suggestion's value or heading, or nothing but ids, as in a card's footer."""
        if topic := self._topics.get(query.strip().lower()) or self._headings.get(slug(query.partition(" · ")[0])):
            return [topic]
        words = _words(_ID.sub(r"\1\2", slug(query)))
        return [self._topics[word] for word in words] if all(word in self._topics for word in words) else []

    def _term(self, word: str, *, unfinished: bool) -> Term:
        stem = _stem(word)
        others = [other for other in self._vocabulary if other.startswith(word)] if unfinished else []
        if not (others or stem in self._postings or stem in self._synonyms):
            others = self._respellings(word)
        term: Term = {}
        for other in map(_stem, others):
            term |= {meaning: worth * _RESPELT for meaning, worth in self._meanings(other).items()}
        term |= self._meanings(stem)
        return {meaning: worth * _FAINT for meaning, worth in term.items()} if word in _VAGUE else term

    def _meanings(self, stem: str) -> Term:
        return {**self._synonyms.get(stem, {}), stem: 1}

    def _respellings(self, word: str) -> list[str]:
        """The nearest known words, within one slip or, in a long word, two. Failing that, those that it begins."""
        if len(word) < 4 or not word.isalpha():
            return []
        slips = 1 if len(word) < 8 else 2
        near = process.extract(word, self._vocabulary, scorer=OSA.distance, score_cutoff=slips, limit=None)
        nearest = [other for other, distance, _ in near if distance == near[0][1]]
        return nearest or [other for other in self._vocabulary if other.startswith(word)]

    def _scores(self, term: Term) -> dict[str, float]:
        """A topic scores once for a typed word, by the best of the stems that it may stand for."""
        scores: dict[str, float] = {}
        for stem, worth in term.items():
            postings = self._postings.get(stem, {})
            rarity = log(1 + (len(self._topics) - len(postings) + 0.5) / (len(postings) + 0.5))
            for key, strength in postings.items():
                scores[key] = max(scores.get(key, 0), worth * rarity * strength)
        return scores
