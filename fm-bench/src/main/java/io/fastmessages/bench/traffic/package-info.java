/** The patterns of messages and the pauses between them, the same for every contender. */
package io.fastmessages.bench.traffic;
