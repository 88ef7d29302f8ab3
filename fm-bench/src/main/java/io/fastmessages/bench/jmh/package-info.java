/** The JMH benchmarks that {@code fm bench} runs, and those of the simulated interfaces. */
package io.fastmessages.bench.jmh;
