"""The event rules, slowly and obviously, for timed events."""

from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field

DAY = 86_400
START = 1_700_000_000
INTERACTIONS = ("retweet", "reply", "quote", "mention")
WINDOWED = (*INTERACTIONS, "post", "delete")
ORDERS = ("erase", "deactivate", "activate", "purge")
NOBODY = None  # the erased holder of a handle, whose id is not known


class Accounts:
    """Whose each name was at each time, from (id, handle, time) and the orders."""

    def __init__(self, claims, orders):
        times = {}
        for id, handle, time in claims:
            times.setdefault((id, handle), []).append(time)
        self.claims = {(*pair, time) for pair, ts in times.items() for time in (min(ts), max(ts))}
        self.ids = {id for id, handle, _ in self.claims if handle != id}
        self.orders = orders
        self.erasures = [(e["source"], e["time"]) for e in orders if e["type"] == "erase"]
        self.erased = set()
        for name, time in self.erasures:
            if self.is_id(name):
                self.erased.add(name)
            elif len(holders := self._holders(name, time)) == 1:
                self.erased |= holders

    def is_id(self, name):
        return name in self.ids or name.isdigit()

    def owner(self, name, time):
        """An id; or the name itself; or NOBODY."""
        if self.is_id(name):
            return name
        claimed = {t for id, handle, t in self.claims if handle == name != id}
        unheld = {t for n, t in self.erasures if n == name and len(self._holders(name, t)) != 1}
        unheld = {self._last_claim(name, t) if self._holders(name, t) else t for t in unheld}
        last = max((t for t in claimed | unheld if t <= time), default=None)
        if last in unheld:
            return NOBODY
        if last is None or not self._holders(name, time):
            later = [t for t in claimed | unheld if t > time]
            return self.owner(name, min(later)) if later else name
        holders = self._holders(name, time)
        if len(holders) == 1:
            return min(holders)
        return NOBODY if holders <= self.erased else name

    def is_erased(self, name, time):
        return (owner := self.owner(name, time)) is NOBODY or owner in self.erased

    def is_inactive(self, account):
        changes = [
            (e["time"], e["type"] == "deactivate")
            for e in self._orders_of(account)
            if e["type"] in ("activate", "deactivate")
        ]
        return max(changes, default=(0, False))[1]

    def is_purged(self, event):
        orders = self._orders_of(self.owner(event["source"], event["time"]))
        purges = [e for e in orders if e["type"] == "purge" and e["time"] >= event["time"]]
        return bool(purges) and event["type"] not in ORDERS

    def erased_ends(self, event):
        ends = event["source"], event.get("target")
        return [name for name in ends if name and self.is_erased(name, event["time"])]

    def joined(self, event):
        ends = [end for end in ("source", "target") if event.get(end)]
        return event | {end: self.owner(event[end], event["time"]) for end in ends}

    def _orders_of(self, account):
        orders = self.orders if account is not NOBODY else []
        return [e for e in orders if self.owner(e["source"], e["time"]) == account]

    def _last_claim(self, handle, time):
        return max((t for id, h, t in self.claims if h == handle != id and t <= time), default=None)

    def _holders(self, handle, time):
        """Those who claimed it last, unless all of them have claimed another since."""
        since = self._last_claim(handle, time)
        holders = {id for id, h, t in self.claims if (h, t) == (handle, since)}
        moved = {id for id, _, t in self.claims if holders and since < t <= time}
        return holders if holders - moved else set()


@dataclass
class Reference:
    """A store. Only a compaction or a late arrival makes it depend on the order of events."""

    quorum: int
    days: float = 7
    events: list = field(default_factory=list)
    claims: set = field(default_factory=set)
    newest: dict = field(default_factory=dict)

    def oldest(self, for_good):
        quorum = self.quorum if for_good else min(self.quorum, (len(self.newest) + 1) // 2)
        if not 0 < quorum <= len(self.newest):
            return -float("inf")
        times, lead = sorted(self.newest.values()), DAY * min(1, self.days / 7)
        return max(t for t in times if t <= times[-quorum] + lead) - self.days * DAY

    @property
    def accounts(self):
        return Accounts(self.claims, [e for e in self.events if e["type"] in ORDERS])

    def add(self, events, imported=False):
        for e in events:
            if e["type"] in (*INTERACTIONS, "post") and not imported:
                record = (e["source"], e["id"]) if "id" in e else _identity(e)
                self.newest[record] = max(e["time"], self.newest.get(record, 0))
        for e in events:
            e = e | {"lasting": imported or e["type"] not in WINDOWED}
            if e["type"] == "delete" or not self._is_expired(e, for_good=True):
                self.events.append(e)
            if "handle" in e:
                handle = e["handle"] if e["handle"] and not e["handle"].isdigit() else e["source"]
                self.claims.add((e["source"], handle, e["time"]))

    def compact(self, for_good=False):
        """What is wiped does not come back if a later claim shows that it was another's."""
        accounts, kept = self.accounts, []
        named = {e["source"] for e in accounts.orders if e["type"] in ("erase", "purge")}
        named = set(filter(accounts.is_id, named))
        deleted = _deleted(self._remaining())
        for e in _distinct(_cancelled(self.events)):
            erased = accounts.erased_ends(e) + [e["source"]] * accounts.is_purged(e)
            if (accounts.owner(e["source"], e["time"]), e.get("id")) in deleted:
                e = _cancel(e)
            dropped = any(for_good or name in named for name in erased)
            if e["type"] in ORDERS or not (dropped or self._is_expired(e, for_good=True)):
                kept.append(e | {"wiped": True} if erased else e)
        self.events = kept

    def erased_names(self):
        """The ids and handles that no byte may hold."""
        accounts = self.accounts
        gone = set(accounts.erased) | {
            owner
            for e in accounts.orders
            if e["type"] == "purge"
            and accounts.is_inactive(owner := accounts.owner(e["source"], e["time"]))
        }
        marks = [(h, t) for _, h, t in accounts.claims] + accounts.erasures
        handles = {h for h, t in marks if accounts.owner(h, t) in gone | {NOBODY}}
        used = {e.get(end) for e in self._stored() for end in ("source", "target")}
        return gone | (handles - used)

    def texts(self):
        """The texts and bios that are still held."""
        return {e.get("text") or e.get("bio") for e in self._with_text()} - {None}

    def handles_in_profiles(self):
        """Another account's own profile may give a name that is erased."""
        return {e.get("handle") for e in self._with_text()}

    def copy(self):
        return deepcopy(self)

    def restore(self, backup, days):
        self.days = days
        self.claims |= backup.claims
        for imported in False, True:
            self.add([e for e in backup.events if e["lasting"] == imported], imported)

    def expected(self):
        """(distinct events, accounts, {(type, source, target): weight}, texts)."""
        accounts, stored = self.accounts, self._stored()
        alive = [e for e in stored if not e.get("cancelled")]
        standing = [
            e
            for e in alive
            if _stands(e, alive)
            and not any(accounts.is_inactive(e[end]) for end in ("source", "target") if e.get(end))
        ]
        links = Counter()
        for e in standing:
            if e.get("target") not in (None, e["source"]):
                link = e["type"], e["source"], e["target"]
                links[link] = 1 if e["type"] == "follow" else links[link] + e["weight"]
        erased = {accounts.owner(name, time) or name for name, time in accounts.erasures}
        stubs = {(id, handle) for id, handle, _ in accounts.claims if id in erased}
        return (
            len(stored) + len(erased) + len(stubs),
            {name for e in standing for name in (e["source"], e.get("target")) if name},
            dict(+links),
            {(e["source"], e["text"]) for e in standing if "text" in e and not e.get("wiped")},
        )

    def _with_text(self):
        accounts = self.accounts
        deleted = _deleted(self._remaining())
        return [
            e
            for e in _distinct(_cancelled(self.events))
            if not (e.get("wiped") or accounts.erased_ends(e) or accounts.is_purged(e))
            and (accounts.joined(e)["source"], e.get("id")) not in deleted
            and not self._is_expired(e)
        ]

    def _remaining(self):
        accounts = self.accounts
        return [
            accounts.joined(e)
            for e in _distinct(_cancelled(self.events))
            if not (accounts.erased_ends(e) or accounts.is_purged(e) or e["type"] == "erase")
            and (e["type"] == "delete" or not self._is_expired(e))
        ]

    def _stored(self):
        return [e for e in _distinct(_cancelled(self._remaining())) if not self._is_expired(e)]

    def _is_expired(self, event, for_good=False):
        return not event["lasting"] and event["time"] < self.oldest(for_good)


def _identity(e):
    content = e.get("id") or (e["time"], e.get("weight"), e.get("text"))
    if e["type"] == "profile":
        content = e.get("handle"), e["bio"]
    return e["type"], e["source"], e.get("target"), content


def _deleted(events):
    return {(e["source"], e["id"]) for e in events if e["type"] == "delete" or e.get("cancelled")}


def _cancel(event):
    return event if event["type"] == "delete" else event | {"cancelled": True}


def _cancelled(events):
    deleted = _deleted(events)
    return [_cancel(e) if (e["source"], e.get("id")) in deleted else e for e in events]


def _distinct(events):
    repeats = {}
    for e in events:
        repeats.setdefault(_identity(e), []).append(e)
    return [max(versions, key=_preference) for versions in repeats.values()]


def _preference(e):
    time = -e["time"] if e["type"] in ("follow", "unfollow") else e["time"]
    return e["lasting"], time, e.get("weight", 1), not e.get("wiped")


def _stands(event, alive):
    if event["type"] != "follow":
        return event["type"] in (*INTERACTIONS, "post", "profile")
    return not any(
        (other["type"], other["source"], other.get("target"))
        == ("unfollow", event["source"], event["target"])
        and other["time"] >= event["time"]
        for other in alive
    )
