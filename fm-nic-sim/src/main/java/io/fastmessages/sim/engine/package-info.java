/** Virtual time: the queue of events, the turns of the ranks' threads, and deadlock reports. */
package io.fastmessages.sim.engine;
