//! Fields of KubeletConfiguration that are taken for flags: kubernetes/kubelet v0.36.0, config/v1beta1/types.go. A
//! field whose flag has the same words is not listed, since the search for the nearest flag finds that.

/// A field, and the flag that sets it.
pub(crate) const FIELDS_WITH_OTHER_FLAG: &[(&str, &str)] = &[
    ("contentType", "kube-api-content-type"),
    ("enableContentionProfiling", "contention-profiling"),
    ("eventRecordQPS", "event-qps"),
    ("imageGCHighThresholdPercent", "image-gc-high-threshold"),
    ("imageGCLowThresholdPercent", "image-gc-low-threshold"),
    ("imageMinimumGCAge", "minimum-image-ttl-duration"),
    ("podPidsLimit", "pod-max-pids"),
    ("registryPullQPS", "registry-qps"),
    ("reservedSystemCPUs", "reserved-cpus"),
    ("serverTLSBootstrap", "rotate-server-certificates"),
    ("staticPodPath", "pod-manifest-path"),
    ("staticPodURL", "manifest-url"),
    ("staticPodURLHeader", "manifest-url-header"),
];

#[rustfmt::skip]
pub(crate) const FIELDS_WITHOUT_FLAG: &[&str] = &[
    "configMapAndSecretChangeDetectionStrategy", "containerLogMaxWorkers", "containerLogMonitorInterval",
    "crashLoopBackOff", "enableDebugFlagsHandler", "enableProfilingHandler", "enableSystemLogHandler",
    "enableSystemLogQuery", "imageMaximumGCAge", "imagePullCredentialsVerificationPolicy", "maxParallelImagePulls",
    "memoryReservationPolicy", "memorySwap", "memoryThrottlingFactor", "mergeDefaultEvictionSettings",
    "nodeLeaseDurationSeconds", "nodeStatusReportFrequency", "podLogsDir", "preloadedImagesVerificationAllowlist",
    "showHiddenMetricsForVersion", "shutdownGracePeriod", "shutdownGracePeriodByPodPriority",
    "shutdownGracePeriodCriticalPods", "singleProcessOOMKill", "tlsCurvePreferences", "tracing", "userNamespaces",
];
