"""Random events among so few accounts that they often repeat, cancel, rename and erase."""

from hypothesis import strategies as st

from tests.support.reference import DAY, INTERACTIONS, START

# Long enough not to occur by chance among stored bytes.
IDS = ["71830046521", "71830046532", "uniqueidqzx"]
HANDLES = ["annikaqzx", "borisqzx", "cleoqzx"]
OTHERS = ["danaqzx", "emilqzx"]
NAMES = IDS + HANDLES + OTHERS
DAYS = 8
TYPES = [*INTERACTIONS, "retweet", "retweet", "follow", "follow", "unfollow", "post", "post"]
TYPES += ["delete", "delete", "profile", "profile", "profile", "profile"]
ORDERS = ["erase", "erase", "deactivate", "activate", "purge"]


def some_event(random, types=TYPES * 2 + ORDERS, names=NAMES):
    """A record keeps its time, and a delete is the newest event, so it is always in the window."""
    type, day = random.choice(types), random.randint(0, DAYS)
    event = {"type": type, "source": random.choice(names)}
    if type in (*INTERACTIONS, "follow", "unfollow"):
        event["target"] = random.choice(names)
    if type in INTERACTIONS:
        event["weight"] = random.choice([1, 1, 2, 0])
    if type == "profile":
        event["bio"] = f"biography{random.choice('ab')}of{event['source'][:-3]}"
        if event["source"] in IDS:
            event["handle"] = random.choice([*HANDLES, *HANDLES, "", IDS[0]])
    elif type == "delete":
        event["id"], day = f"post{day}", DAYS
    elif type not in ORDERS and random.random() < 0.6:
        event["id"] = f"post{day}"
    if type == "post":
        event["text"] = f"words{'abcdefghi'[day]}from{event['source'][:-3]}"
    return event | {"time": START + DAY * day}


def some_events(least=1, most=12, **choices):
    def made(random, count):
        return [some_event(random, **choices) for _ in range(count)]

    return st.builds(made, st.randoms(use_true_random=True), st.integers(least, most))


@st.composite
def deliveries(draw, events):
    """The same set of events in some order, in some batches, with some repeats."""
    repeats = draw(st.lists(st.sampled_from(events), max_size=5))
    shuffled = draw(st.permutations(events + repeats))
    cuts = sorted(draw(st.sets(st.integers(1, len(shuffled)), max_size=4)) | {len(shuffled)})
    return [shuffled[start:end] for start, end in zip([0, *cuts], cuts, strict=False)]
