"""Words: the terms in what people write, and the wording of messages."""
