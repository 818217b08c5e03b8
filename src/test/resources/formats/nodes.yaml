apiVersion: v1
items:
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      note: |
        A block of text.

        --- with a line that looks like a break
    labels:
      pool: général
    name: worker-1
    resourceVersion: "41"
  status:
    allocatable:
      memory: 7Gi
      pods: "110"
    capacity:
      memory: 8Gi
      pods: "110"
    conditions:
    - lastHeartbeatTime: "2026-03-01T10:00:00Z"
      status: "True"
      type: Ready
    nodeInfo:
      kubeletVersion: v1.31.4
kind: List
metadata:
  resourceVersion: ""
