/** What a traced cluster did, from {@link io.fastmessages.sim.Myrinet#trace}. */
package io.fastmessages.sim.trace;
