"""What carries batches between the stages: Kafka, or a queue in embedded mode."""
