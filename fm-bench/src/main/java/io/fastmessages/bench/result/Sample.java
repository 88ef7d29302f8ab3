package io.fastmessages.bench.result;

import org.jspecify.annotations.Nullable;

/**
 * One JMH iteration.
 *
 * @param ns the time per message, on the NIC's own clock like the percentiles
 * @param simulationCostNs the wall-clock time that simulating a message took
 */
public record Sample(
    double ns,
    @Nullable Double p50Ns,
    @Nullable Double p99Ns,
    @Nullable Double p999Ns,
    @Nullable Double allocatedBytes,
    @Nullable Double cacheLineBeforeNs,
    @Nullable Double cacheLineAfterNs,
    @Nullable Double simulationCostNs) {}
