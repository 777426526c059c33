# Set the image and the addresses of your Kafka and Redis, then: kubectl apply -k deploy/kubernetes
# Passwords and tokens go in a Secret called flockwatch, as FLOCKWATCH_* variables.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [services.yaml]
patches:
  - { path: pod.yaml, target: { kind: Deployment } }
images:
  - { name: flockwatch, newName: flockwatch, newTag: local }
configMapGenerator:
  - name: flockwatch
    literals:
      - FLOCKWATCH_KAFKA=kafka:9092
      - FLOCKWATCH_REDIS=redis://redis:6379/0
      - FLOCKWATCH_HOST=0.0.0.0
      - FLOCKWATCH_PORT=8000
      - FLOCKWATCH_METRICS_PORT=8001
      - FLOCKWATCH_LOG_FORMAT=json
