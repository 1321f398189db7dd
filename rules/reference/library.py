"""Everything that can be looked up."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from rules.dice import notation, pools, weg
from rules.reference import conversion, saber, saga, solarlink
from rules.reference.errata import errata
from rules.reference.search import Index
from rules.reference.topics import Topic, read_topics


@cache
def topics() -> Mapping[str, Topic]:
    """Every topic, by its id."""
    found = (
        *read_topics("saber.toml", saber.FIGURES),
        *read_topics("gear.toml", saga.FIGURES),
        *read_topics("batteries.toml", saga.FIGURES),
        *read_topics("conversion.toml", conversion.FIGURES),
        *read_topics("solarlink.toml", solarlink.FIGURES),
        *read_topics("play.toml", {"notation": notation, "pools": pools, "weg": weg}),
        *conversion.species(),
        *errata(),
        *conversion.old_names(),
    )
    by_id = {topic.id: topic for topic in found}
    assert len(by_id) == len(found), "two topics have one id"
    return by_id


@cache
def contents() -> Mapping[str, Sequence[Topic]]:
    """The topics under their sections, each with its rulings apart. The marginal ones are found only by searching."""
    chapters = defaultdict(list)
    for topic in topics().values():
        if not topic.marginal:
            chapters[topic.section + ": our rulings" * topic.is_ruling].append(topic)
    return dict(chapters)


@cache
def index() -> Index:
    return Index(topics().values())
