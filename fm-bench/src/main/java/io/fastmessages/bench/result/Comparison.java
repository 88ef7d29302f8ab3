package io.fastmessages.bench.result;

import org.jspecify.annotations.Nullable;

/**
 * A published figure beside the model's.
 *
 * @param bytes the message size that the figure is for, if it is for one
 * @param published the figure, or the low end of a published range
 * @param publishedUpTo the high end of a published range
 * @param use {@code fitted} if the machine's parameters were chosen to meet the figure, or {@code
 *     predicted}
 */
public record Comparison(
    String figure,
    @Nullable Integer bytes,
    double published,
    @Nullable Double publishedUpTo,
    double model,
    String unit,
    String use,
    String source) {}
