package io.fastmessages.sim.fabric;

import io.fastmessages.sim.LinkUse;
import io.fastmessages.sim.Machine;
import io.fastmessages.sim.engine.EventQueue;
import io.fastmessages.sim.engine.Picos;
import io.fastmessages.sim.recorder.Recorder;
import io.fastmessages.sim.trace.Message;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The network between the LANais: cables, and switches that follow each packet's source route. */
public final class Fabric {
  private final EventQueue events;
  private final Routes routes;
  private final Wiring wiring;
  private final Wormholes wormholes;
  private final Faults faults;
  private final int mostBytes;
  private final Link[] uplinks;

  /** The link out of each plug that has a cable. */
  private final Link[] outputs;

  private final List<Link> links = new ArrayList<>();
  private final Route route = new Route();
  private int attached;

  /** Builds a fabric for packets of up to {@code mostBytes} of type and payload. */
  public Fabric(EventQueue events, Machine machine, Routes routes, int mostBytes, long seed) {
    this(events, machine, routes, mostBytes, seed, true);
  }

  Fabric(
      EventQueue events, Machine machine, Routes routes, int mostBytes, long seed, boolean books) {
    this.events = events;
    this.routes = routes;
    this.mostBytes = mostBytes;
    wiring = routes.wiring;
    wormholes = new Wormholes(events, machine, routes, books);
    uplinks = new Link[wiring.hosts()];
    outputs = new Link[wiring.plugs()];
    for (int host = 0; host < uplinks.length; host++) {
      int plug = wiring.plugOf(host);
      uplinks[host] = addLink(~host, plug);
      outputs[plug] = addLink(plug, ~host);
    }
    for (int plug = 0; plug < outputs.length; plug++) {
      if (wiring.end(plug) >= 0) {
        outputs[plug] = addLink(plug, wiring.end(plug));
      }
    }
    faults = new Faults(machine, seed);
    faults.scheduleCut(wiring, links);
  }

  private Link addLink(int from, int to) {
    links.add(new Link(wormholes, links.size(), from, to));
    return links.getLast();
  }

  public void recordWith(Recorder recorder) {
    wormholes.recorder = recorder;
  }

  /** Returns whether any fault is configured. */
  public boolean faulty() {
    return faults.any;
  }

  /** Cables up the next node. {@code onSent} runs when a packet's tail has left it. */
  public void attach(Port receiver, Runnable onSent) {
    uplinks[attached].onSent = onSent;
    outputs[wiring.plugOf(attached++)].receiver = receiver;
  }

  /** Throws unless a packet of this size can be sent to this node. */
  public void check(int to, int length) {
    Objects.checkIndex(to, uplinks.length);
    if (length < 2 || length > mostBytes) {
      throw new IllegalArgumentException(
          "a packet holds from 2 to " + mostBytes + " bytes, not " + length);
    }
  }

  /** Puts a packet on a node's link, with the route before it and the CRC after. */
  public void send(int from, int to, MemorySegment memory, long address, int length) {
    send(from, to, memory, address, length, Message.NONE);
  }

  /** Sends a packet whose past in a trace is {@code mark}. */
  public void send(int from, int to, MemorySegment memory, long address, int length, int mark) {
    Worm worm = wormholes.newWorm(mostBytes + 1);
    worm.mark = mark;
    worm.launchedAt = events.now();
    MemorySegment.copy(memory, ValueLayout.JAVA_BYTE, address, worm.bytes, 0, length);
    worm.length = length;
    worm.origin = from;
    routes.write(from, to, route);
    worm.routeBytes = route.length();
    // What a switch makes of a route byte does not depend on when it reads it.
    worm.hops = 0;
    worm.extendPath(uplinks[from]);
    // The wiring is in cache, which the links of a large network are not.
    int plug = wiring.plugOf(from);
    for (int at = 0; at < route.length(); at += wiring.bytesPerTurn) {
      int exit = wiring.turn(plug, route, at);
      worm.extendPath(outputs[exit]);
      plug = wiring.end(exit);
    }
    if (faults.any) {
      faults.strike(worm, route, wiring.bytesPerTurn, events.now());
    }
    wormholes.launch(worm);
  }

  /** Lets a packet whose head has reached its receiver flow in. */
  public void accept(Worm worm) {
    wormholes.accept(worm);
  }

  /** Returns the packets that have crossed the fabric. */
  public long delivered() {
    return wormholes.delivered;
  }

  /** Returns each node's link to its switch and the one back, then the links between switches. */
  public List<LinkUse> use() {
    return links.stream().map(this::use).toList();
  }

  private LinkUse use(Link link) {
    return new LinkUse(
        wiring.name(link.from),
        wiring.name(link.to),
        link.packets,
        link.bytes,
        Picos.times(link.bytes, wormholes.bytePs) / Picos.PER_NANO,
        link.heldPs / Picos.PER_NANO);
  }
}
