apiVersion: v1
data:
  kubelet: |
    apiVersion: kubelet.config.k8s.io/v1beta1
    kind: KubeletConfiguration
    systemReserved:
      memory: 924Mi
kind: ConfigMap
metadata:
  name: kubelet-config
  namespace: kube-system
