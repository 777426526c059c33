"""Kafka's errors as our own. A refusal names the right that is missing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from aiokafka.errors import GroupAuthorizationFailedError, KafkaError, TopicAuthorizationFailedError

from flockwatch.core.errors import UnavailableError

Right = Literal["Describe", "Read", "Write"]  # as Kafka's ACLs call them


@contextmanager
def kafka_errors(right: Right) -> Iterator[None]:
    """For calls that need `right`. All are worth repeating, since a right can be granted later."""
    try:
        yield
    except TopicAuthorizationFailedError as error:
        raise _lacking(right, "topic", error) from error
    except GroupAuthorizationFailedError as error:
        raise _lacking(right, "group", error) from error
    except (KafkaError, TimeoutError, ConnectionError) as error:
        raise UnavailableError(f"Kafka: {error!r}") from error


def _lacking(right: Right, kind: str, refusal: KafkaError) -> UnavailableError:
    (named,) = refusal.args or ["(unnamed)"]
    # aiokafka gives a name, a sentence that ends in one, or a set of them.
    names = named.split()[-1] if isinstance(named, str) else ", ".join(sorted(named))
    return UnavailableError(f"Kafka: this user needs the right {right} on the {kind} {names}")
