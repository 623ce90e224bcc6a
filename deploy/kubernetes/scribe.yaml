# Needs a secret named scribe, with SCRIBE_DATABASE_URL and SCRIBE_SECRET_KEY, and an image built from deploy/Dockerfile.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: scribe
spec:
  replicas: 2
  selector:
    matchLabels: { app: scribe, role: server }
  template:
    metadata:
      labels: { app: scribe, role: server }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # they would add variables that begin with SCRIBE_
      securityContext: { runAsNonRoot: true, fsGroup: 10001, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: scribe
          image: scribe:0.1.0
          envFrom: [{ secretRef: { name: scribe } }]
          env:
            - { name: SCRIBE_BACKGROUND_WORK, value: "false" }
            - { name: SCRIBE_LOG_FORMAT, value: json }
          ports: [{ name: http, containerPort: 8080 }]
          startupProbe:
            httpGet: { path: /api/health, port: http }
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: { path: /api/health, port: http }
            timeoutSeconds: 5
          livenessProbe: # not /api/health: a restart does not mend the database
            httpGet: { path: /, port: http }
            timeoutSeconds: 10
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 1Gi }
          securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }
          volumeMounts: [{ name: data, mountPath: /data }, { name: tmp, mountPath: /tmp }]
      volumes: [{ name: data, emptyDir: {} }, { name: tmp, emptyDir: {} }]
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: scribe-worker
spec:
  replicas: 1
  selector:
    matchLabels: { app: scribe, role: worker }
  template:
    metadata:
      labels: { app: scribe, role: worker }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: { runAsNonRoot: true, fsGroup: 10001, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: worker
          image: scribe:0.1.0
          args: [worker]
          envFrom: [{ secretRef: { name: scribe } }]
          env: [{ name: SCRIBE_LOG_FORMAT, value: json }]
          resources:
            requests: { cpu: 500m, memory: 512Mi }
            limits: { memory: 1Gi }
          securityContext: { allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: { drop: [ALL] } }
          volumeMounts: [{ name: data, mountPath: /data }, { name: tmp, mountPath: /tmp }]
      volumes: [{ name: data, emptyDir: {} }, { name: tmp, emptyDir: {} }]
---
apiVersion: v1
kind: Service
metadata:
  name: scribe
spec:
  selector: { app: scribe, role: server }
  ports: [{ name: http, port: 80, targetPort: http }]
