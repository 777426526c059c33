"""Settings for who may use the API, and how flockwatch proves itself to Kafka."""

from dataclasses import dataclass
from typing import Literal

from flockwatch.core.settings.option import option, secret


@dataclass(frozen=True, kw_only=True)
class AccessSettings:
    """Part of `Settings`."""

    token: str | None = secret(None, "Token that may read and write. Generated if one is needed.")
    read_token: str | None = secret(None, "Token that may only read.")
    host_names: str = option("", "Names besides localhost for an API that needs no token.")
    rate_limit: int = option(5000, "Most requests a second from one address.", least=1)
    kafka_tls: bool = option(False, "Connect to Kafka over TLS.")
    kafka_ca_file: str | None = option(None, "Certificates to trust, if not the system's.")
    kafka_user: str | None = option(None, "SASL user name for Kafka.")
    kafka_password: str | None = secret(None, "SASL password for Kafka.")
    kafka_mechanism: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"] = option(
        "PLAIN", "SASL mechanism for Kafka."
    )
