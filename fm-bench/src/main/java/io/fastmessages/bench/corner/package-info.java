/** JMH benchmarks of the layers and of each style of sending, for {@code benchmarks.jar}. */
package io.fastmessages.bench.corner;
