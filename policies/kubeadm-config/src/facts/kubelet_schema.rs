//! The fields of `KubeletConfiguration`, from `config/v1beta1/types.go` in kubernetes/kubelet.
//!
//! The table covers 1.22 to the draft of 1.37. No top-level field was removed in that time.

use Shape::{Any, Boolean, Duration, Fields, Integer, List, Map, Number, Text};

/// The newest release whose fields are all here.
pub(crate) const NEWEST_WITH_KUBELET_FIELDS: u32 = 36;

/// What a field holds.
pub(crate) enum Shape {
    Boolean,
    Integer,
    Number,
    Text,
    Duration,
    List(&'static Shape),
    Map(&'static Shape),
    /// Each row has a shape, and the names of the fields that have it, with spaces between them.
    Fields(&'static [(Shape, &'static str)]),
    Any,
}

pub(crate) const KUBELET_CONFIGURATION: Shape = Fields(&[
    (
        Boolean,
        "cgroupsPerQOS cpuCFSQuota enableContentionProfiling enableControllerAttachDetach enableDebugFlagsHandler \
         enableDebuggingHandlers enableProfilingHandler enableServer enableSystemLogHandler enableSystemLogQuery \
         failCgroupV1 failSwapOn kernelMemcgNotification localStorageCapacityIsolation makeIPTablesUtilChains \
         mergeDefaultEvictionSettings protectKernelDefaults registerNode rotateCertificates runOnce \
         seccompDefault serializeImagePulls serverTLSBootstrap singleProcessOOMKill",
    ),
    (
        Text,
        "address apiVersion cgroupDriver cgroupRoot clusterDomain configMapAndSecretChangeDetectionStrategy \
         containerLogMaxSize containerRuntimeEndpoint contentType cpuManagerPolicy hairpinMode healthzBindAddress \
         imagePullCredentialsVerificationPolicy imageServiceEndpoint kind kubeReservedCgroup kubeletCgroups \
         memoryManagerPolicy memoryReservationPolicy podCIDR podLogsDir providerID reservedSystemCPUs resolvConf \
         showHiddenMetricsForVersion staticPodPath staticPodURL systemCgroups systemReservedCgroup tlsCertFile \
         tlsMinVersion tlsPrivateKeyFile topologyManagerPolicy topologyManagerScope volumePluginDir",
    ),
    (
        Duration,
        "containerLogMonitorInterval cpuCFSQuotaPeriod cpuManagerReconcilePeriod evictionPressureTransitionPeriod \
         fileCheckFrequency httpCheckFrequency imageMaximumGCAge imageMinimumGCAge nodeStatusReportFrequency \
         nodeStatusUpdateFrequency runtimeRequestTimeout shutdownGracePeriod shutdownGracePeriodCriticalPods \
         streamingConnectionIdleTimeout syncFrequency volumeStatsAggPeriod",
    ),
    (Map(&List(&Text)), "staticPodURLHeader"),
    (
        Integer,
        "containerLogMaxFiles containerLogMaxWorkers eventBurst eventRecordQPS evictionMaxPodGracePeriod \
         healthzPort imageGCHighThresholdPercent imageGCLowThresholdPercent iptablesDropBit iptablesMasqueradeBit \
         kubeAPIBurst kubeAPIQPS maxOpenFiles maxParallelImagePulls maxPods nodeLeaseDurationSeconds \
         nodeStatusMaxImages oomScoreAdj podPidsLimit podsPerCore port readOnlyPort registryBurst registryPullQPS",
    ),
    (
        List(&Text),
        "allowedUnsafeSysctls clusterDNS enforceNodeAllocatable preloadedImagesVerificationAllowlist \
         tlsCipherSuites",
    ),
    (List(&Integer), "tlsCurvePreferences"),
    (
        Map(&Text),
        "cpuManagerPolicyOptions defaultPodSysctls evictionHard evictionMinimumReclaim evictionSoft \
         evictionSoftGracePeriod kubeReserved qosReserved systemReserved topologyManagerPolicyOptions",
    ),
    (Map(&Boolean), "featureGates"),
    (Number, "memoryThrottlingFactor"),
    (
        Fields(&[
            (Fields(&[(Text, "clientCAFile")]), "x509"),
            (Fields(&[(Boolean, "enabled"), (Duration, "cacheTTL")]), "webhook"),
            (Fields(&[(Boolean, "enabled")]), "anonymous"),
        ]),
        "authentication",
    ),
    (
        Fields(&[(Text, "mode"), (Fields(&[(Duration, "cacheAuthorizedTTL cacheUnauthorizedTTL")]), "webhook")]),
        "authorization",
    ),
    (Fields(&[(Text, "swapBehavior")]), "memorySwap"),
    (Fields(&[(Duration, "maxContainerRestartPeriod")]), "crashLoopBackOff"),
    (Fields(&[(Integer, "idsPerPod")]), "userNamespaces"),
    (Fields(&[(Text, "endpoint"), (Integer, "samplingRatePerMillion")]), "tracing"),
    (Map(&Any), "logging"),
    (List(&Fields(&[(Integer, "priority shutdownGracePeriodSeconds")])), "shutdownGracePeriodByPodPriority"),
    (List(&Fields(&[(Integer, "numaNode"), (Map(&Any), "limits")])), "reservedMemory"),
    (List(&Fields(&[(Text, "key value effect timeAdded")])), "registerWithTaints"),
]);

/// The fields that came after 1.22, by their first release.
pub(crate) const LATER_KUBELET_FIELDS: &[(u32, &str)] = &[
    (23, "registerNode registerWithTaints shutdownGracePeriodByPodPriority"),
    (25, "localStorageCapacityIsolation tracing"),
    (26, "topologyManagerPolicyOptions"),
    (27, "containerRuntimeEndpoint enableSystemLogQuery imageServiceEndpoint maxParallelImagePulls"),
    (29, "imageMaximumGCAge"),
    (30, "containerLogMaxWorkers containerLogMonitorInterval podLogsDir"),
    (31, "failCgroupV1"),
    (32, "crashLoopBackOff singleProcessOOMKill"),
    (33, "imagePullCredentialsVerificationPolicy mergeDefaultEvictionSettings"),
    (33, "preloadedImagesVerificationAllowlist userNamespaces"),
    (36, "memoryReservationPolicy tlsCurvePreferences"),
    (37, "defaultPodSysctls"),
];

/// The fields that take one of a few words, with those words.
pub(crate) const KUBELET_CHOICES: &[(&str, &str)] = &[
    ("cgroupDriver", "cgroupfs systemd"),
    ("cpuManagerPolicy", "none static"),
    ("hairpinMode", "promiscuous-bridge hairpin-veth none"),
    ("memoryManagerPolicy", "None Static BestEffort"),
    ("topologyManagerPolicy", "none best-effort restricted single-numa-node"),
    ("topologyManagerScope", "container pod"),
];
