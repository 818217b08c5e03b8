# Two documents, the second with an anchor.
apiVersion: v1
kind: Pod
metadata: {name: dns, namespace: kube-system, uid: 0a1b2c3d-0000-4000-8000-000000000001}
spec:
  nodeName: worker-1
  containers:
    - name: dns
      resources: {requests: {memory: 70Mi}}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: web, namespace: shop, uid: 0a1b2c3d-0000-4000-8000-000000000002}
spec:
  nodeName: worker-1
  containers:
    - name: app
      env: [{name: TOKEN, value: hunter2}]
      resources: &size
        requests: {memory: 256Mi}
    - name: proxy
      resources: *size
status: {phase: Running}
