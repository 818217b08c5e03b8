# Reads kubelets through the API server, beside plimsoll-viewer.
#
# WARNING: get nodes/proxy is not read-only. Its holder can run commands in any container on any
# node, since a WebSocket exec begins with a GET. Grant it only to people who may do that anyway,
# and prefer kubelet-direct.yaml for everyone else.
#
#   kubectl apply -f kubelet-proxy.yaml
#   kubectl create clusterrolebinding plimsoll-kubelet-proxy --clusterrole=plimsoll-kubelet-proxy --group=GROUP
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: plimsoll-kubelet-proxy
rules:
  - apiGroups: [""]
    resources: [nodes/proxy]
    verbs: [get]
