/**
 * Snapshots and history rebuilt from cAdvisor, kube-state-metrics and node-exporter series, through
 * Prometheus' HTTP query API.
 */
@NullMarked
package dev.plimsoll.source.prometheus;

import org.jspecify.annotations.NullMarked;
