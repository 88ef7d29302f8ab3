/**
 * The network card as a {@link io.fastmessages.sim.lanai.ControlProgram} sees it: SRAM, queues and
 * DMA engines.
 */
package io.fastmessages.sim.lanai;
