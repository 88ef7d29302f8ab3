/** Lab 4: processor writes or DMA. */
package io.fastmessages.labs.crossover;
