/** The control programs that {@code lanai.program} names. */
package io.fastmessages.sim.programs;
