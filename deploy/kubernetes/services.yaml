# What the five have in common is in pod.yaml. The resources are a starting point.
apiVersion: apps/v1
kind: Deployment
metadata: { name: flockwatch-gateway }
spec:
  replicas: 2 # they share the partitions
  selector: { matchLabels: { app: flockwatch, service: gateway } }
  template:
    metadata: { labels: { app: flockwatch, service: gateway } }
    spec:
      containers:
        - name: flockwatch
          args: [serve, gateway]
          resources: { requests: { cpu: 500m, memory: 1Gi }, limits: { memory: 1Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: flockwatch-matrix }
spec:
  replicas: 2 # they share the partitions
  selector: { matchLabels: { app: flockwatch, service: matrix } }
  template:
    metadata: { labels: { app: flockwatch, service: matrix } }
    spec:
      containers:
        - name: flockwatch
          args: [serve, matrix]
          resources: { requests: { cpu: 500m, memory: 3Gi }, limits: { memory: 3Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: flockwatch-dedup }
spec:
  replicas: 2 # one leads, one stands by
  selector: { matchLabels: { app: flockwatch, service: dedup } }
  template:
    metadata: { labels: { app: flockwatch, service: dedup } }
    spec:
      containers:
        - name: flockwatch
          args: [serve, dedup]
          resources: { requests: { cpu: "1", memory: 5Gi }, limits: { memory: 5Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: flockwatch-recluster }
spec:
  replicas: 2 # one leads, one stands by
  selector: { matchLabels: { app: flockwatch, service: recluster } }
  template:
    metadata: { labels: { app: flockwatch, service: recluster } }
    spec:
      containers:
        - name: flockwatch
          args: [serve, recluster]
          resources: { requests: { cpu: "2", memory: 5Gi }, limits: { memory: 5Gi } }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: flockwatch-api }
spec:
  replicas: 2 # any number
  selector: { matchLabels: { app: flockwatch, service: api } }
  template:
    metadata: { labels: { app: flockwatch, service: api } }
    spec:
      containers:
        - name: flockwatch
          args: [serve, api]
          resources: { requests: { cpu: 500m, memory: 3Gi }, limits: { memory: 3Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: flockwatch }
spec:
  selector: { app: flockwatch, service: api }
  ports: [{ name: http, port: 80, targetPort: http }]
