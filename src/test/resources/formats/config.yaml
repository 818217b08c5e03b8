address: 0.0.0.0
apiVersion: kubelet.config.k8s.io/v1beta1
authentication:
  anonymous:
    enabled: false
kind: KubeletConfiguration
kubeReserved:
  cpu: 100m
  memory: 2Gi
