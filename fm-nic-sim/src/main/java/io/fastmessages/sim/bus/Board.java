package io.fastmessages.sim.bus;

import io.fastmessages.sim.Machine;
import io.fastmessages.sim.engine.EventQueue;
import io.fastmessages.sim.fabric.Fabric;

/** What every node of a cluster is plugged into. */
public record Board(Machine machine, EventQueue events, Fabric fabric, BufferPool pool) {}
