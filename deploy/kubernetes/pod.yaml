apiVersion: apps/v1
kind: Deployment
metadata: { name: every-service }
spec:
  template:
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # the Service would set FLOCKWATCH_PORT
      securityContext: { runAsNonRoot: true, runAsUser: 10001, fsGroup: 10001, seccompProfile: { type: RuntimeDefault } }
      volumes:
        - { name: kernels, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
      containers:
        - name: flockwatch
          image: flockwatch
          envFrom:
            - configMapRef: { name: flockwatch }
            - secretRef: { name: flockwatch, optional: true }
          ports: [{ name: http, containerPort: 8000 }]
          startupProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 5, failureThreshold: 120 }
          livenessProbe: { httpGet: { path: /healthz, port: http }, timeoutSeconds: 10, failureThreshold: 6 }
          readinessProbe: { httpGet: { path: /readyz, port: http }, timeoutSeconds: 5 }
          securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }
          volumeMounts:
            - { name: kernels, mountPath: /var/cache/flockwatch }
            - { name: tmp, mountPath: /tmp }
