"""Kafka and Redis behind TLS and passwords."""

import json

import pytest
import trustme
from cryptography.hazmat.primitives import serialization

from tests.support.events import event, json_lines
from tests.support.processes import Deployment
from tests.support.servers import Kafka, Redis, free_port

PASSWORD, TOKEN = "kept-out-of-every-log", "a-token-kept-out-of-logs"


@pytest.mark.servers
async def test_tls_passwords_and_tokens_work_and_are_never_logged(tmp_path):
    authority, ca_file, pem = trustme.CA(), tmp_path / "ca.pem", tmp_path / "server.pem"
    authority.cert_pem.write_to_path(ca_file)
    certificate = authority.issue_cert("127.0.0.1")
    pem.write_bytes(pkcs8(certificate) + certificate.cert_chain_pems[0].bytes())
    login = "org.apache.kafka.common.security.plain.PlainLoginModule required"
    properties = {
        "listener.security.protocol.map": "INSIDE:PLAINTEXT,OUTSIDE:SASL_SSL,CONTROLLER:PLAINTEXT",
        "sasl.enabled.mechanisms": "PLAIN",
        "listener.name.outside.plain.sasl.jaas.config": f'{login} user_flock="{PASSWORD}";',
        "ssl.keystore.type": "PEM",
        "ssl.keystore.location": pem,
    }
    tls_port = free_port()
    options = (
        f"--tls-port {tls_port} --tls-cert-file {pem} --tls-key-file {pem} --tls-auth-clients no"
    )
    options += f" --user flock on >{PASSWORD} ~*flockwatch:* +@all -@dangerous +info"
    variables = {
        "FLOCKWATCH_REDIS": f"rediss://flock:{PASSWORD}@127.0.0.1:{tls_port}?ssl_ca_certs={ca_file}",
        "FLOCKWATCH_KAFKA_CA_FILE": ca_file,
        "FLOCKWATCH_KAFKA_USER": "flock",
        "FLOCKWATCH_KAFKA_PASSWORD": PASSWORD,
        "FLOCKWATCH_TOKEN": TOKEN,
    }
    (tmp_path / "events.jsonl").write_bytes(json_lines([event("retweet", "a", "b")]))
    with (
        Kafka(tmp_path / "kafka", properties) as kafka,
        Redis(tmp_path / "redis", options.split()) as redis,
        Deployment(tmp_path, kafka, redis, **variables).start() as services,
    ):
        services.send(tmp_path / "events.jsonl")
        api = services.api()
        assert (await api.client.get("/v1/status")).status_code == 401
        api.client.headers["authorization"] = f"Bearer {TOKEN}"
        assert (await api.caught_up())["snapshot"]["accounts"] == 2
        for name, process in services.running.items():
            log = process.log.read_text()
            assert PASSWORD not in log
            assert TOKEN not in log
            assert json.loads(log.splitlines()[0])["service"] == name


def pkcs8(certificate):
    """The only form of private key that Kafka reads from a PEM file."""
    key = serialization.load_pem_private_key(certificate.private_key_pem.bytes(), None)
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
