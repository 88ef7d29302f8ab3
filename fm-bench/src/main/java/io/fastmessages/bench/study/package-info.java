/** The published experiments that {@code fm study} repeats, and their instruments. */
package io.fastmessages.bench.study;
