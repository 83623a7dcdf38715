# An AWS image that cannot fetch its user data from Secrets Manager
apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
kind: AWSMachineTemplate
metadata:
  name: eks-workers
spec:
  template:
    spec:
      instanceType: t3.large
      ami:
        eksLookupType: AmazonLinux2023
