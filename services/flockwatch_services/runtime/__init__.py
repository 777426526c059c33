"""What every service needs: transports, life cycle, health, logs and metrics."""
