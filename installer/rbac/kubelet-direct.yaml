# For plimsoll --kubelet-direct, beside plimsoll-viewer. It cannot run anything on a node.
# Kubelets before 1.33 authorize /configz as nodes/proxy by default, so there the config stays
# unknown and all else works.
#
#   kubectl apply -f kubelet-direct.yaml
#   kubectl create clusterrolebinding plimsoll-kubelet-direct --clusterrole=plimsoll-kubelet-direct --group=GROUP
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: plimsoll-kubelet-direct
rules:
  - apiGroups: [""]
    resources: [nodes/stats, nodes/metrics, nodes/configz]
    verbs: [get]
