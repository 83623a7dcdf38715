# A protected Cluster is removed from the manifests
